package inspect

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hdlang/hdlang/internal/best"
	"github.com/hdlang/hdlang/internal/cli/pipeline"
	"github.com/hdlang/hdlang/internal/cli/record"
	"github.com/hdlang/hdlang/profile"
)

// A Neighbour is a word, as it was written, that is like another.
type Neighbour struct {
	Word       string  `json:"word"`
	Similarity float64 `json:"similarity"`
	Count      int     `json:"count"`
}

// A Search finds the N words of a stream whose hypervectors lie nearest to Word's.
// A word that ends among them was always among them, so its count is exact.
type Search struct {
	Model *profile.Model
	Word  string
	N     int

	found []*best.List[Neighbour] // by worker
}

func (s *Search) newList() *best.List[Neighbour] {
	return &best.List[Neighbour]{N: s.N, Compare: func(a, b Neighbour) int {
		return cmp.Or(cmp.Compare(b.Similarity, a.Similarity), cmp.Compare(a.Word, b.Word))
	}}
}

// Work returns a worker that searches blocks.
func (s *Search) Work() pipeline.Work {
	const mostRemembered = 1 << 16
	found, similarities := s.newList(), map[string]float64{}
	s.found = append(s.found, found)
	search := func(text string) {
		for word := range words(text) {
			similarity, ok := similarities[word]
			if !ok {
				if len(similarities) == mostRemembered {
					clear(similarities)
				}
				similarity = s.Model.Similarity(s.Word, word)
				similarities[strings.Clone(word)] = similarity
			}
			if similarity > 0 && found.Admits(Neighbour{Word: word, Similarity: similarity}) {
				found.Add(Neighbour{Word: strings.Clone(word), Similarity: similarity}).Count++
			}
		}
	}
	return func(_ *pipeline.Output, b *record.Block) error {
		return b.Each(func(r *record.Record) error {
			search(r.Text)
			return nil
		})
	}
}

// Neighbours returns what the workers found, nearest first.
func (s *Search) Neighbours() Neighbours {
	all := s.newList()
	for _, found := range s.found {
		for _, n := range found.Items {
			if kept := all.Add(Neighbour{Word: n.Word, Similarity: n.Similarity}); kept != nil {
				kept.Count += n.Count
			}
		}
	}
	return append(Neighbours{}, all.Items...)
}

// Neighbours is a list to print.
type Neighbours []Neighbour

func (list Neighbours) String() string {
	var out strings.Builder
	out.WriteString("similarity     count  word\n")
	for _, n := range list {
		fmt.Fprintf(&out, "%10.2f%10d  %s\n", n.Similarity, n.Count, n.Word)
	}
	return out.String()
}
