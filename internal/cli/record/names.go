package record

import (
	"fmt"
	"slices"
	"strings"
)

// The names that people give to the field of texts and to that of labels, likeliest first.
var (
	textNames = []string{
		"text", "comment", "sentence", "utterance", "tweet", "content", "body", "message", "review", "post",
		"document", "texts", "comments", "sentences", "tweets",
	}
	labelNames = []string{"label", "labels", "class", "category", "lang", "language", "target", "tag", "sentiment"}
)

// plainName returns what the spellings of a field's name share: "Comment_Text " is "commenttext".
// Other punctuation counts, since "Comment ?" is a text.
func plainName(name string) string {
	if len(name) > MaxLabelLength {
		return ""
	}
	words := strings.FieldsFunc(foldLabel(name), func(r rune) bool { return strings.ContainsRune("_-.:#*", r) || invisible(r) })
	return strings.Join(words, "")
}

func isName(field string, usual []string) bool { return slices.Contains(usual, plainName(field)) }

// findName returns the index in fields of wanted or, if that is empty, of the
// likeliest of the usual names. It returns -1 if there is none.
func findName(fields []string, wanted string, usual []string) int {
	if wanted == "" {
		return append(findNames(fields, usual), -1)[0]
	}
	if i := slices.Index(fields, wanted); i >= 0 || plainName(wanted) == "" {
		return i
	}
	return slices.IndexFunc(fields, func(field string) bool { return plainName(field) == plainName(wanted) })
}

// findNames returns the indexes of the fields that have usual names, likeliest
// first. Two such names together, as in comment_text and "Class label", come last.
func findNames(fields, usual []string) (found []int) {
	ranks := make([]int, len(fields))
	for i, field := range fields {
		name := plainName(field)
		isPair := slices.ContainsFunc(usual, func(first string) bool {
			second, ok := strings.CutPrefix(name, first)
			return ok && slices.Contains(usual, second)
		})
		ranks[i] = slices.Index(usual, name)
		if ranks[i] < 0 && isPair {
			ranks[i] = len(usual)
		}
		if ranks[i] >= 0 {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return ranks[a] - ranks[b] })
	return found
}

// freeNames returns adds, with a prefix on each that is among fields already.
func freeNames(adds, fields []string) []string {
	taken := make(map[string]bool, len(fields))
	for _, field := range fields {
		taken[strings.ToLower(strings.TrimSpace(field))] = true
	}
	names := make([]string, len(adds))
	for i, name := range adds {
		last := strings.LastIndexByte(name, '.') + 1 // of a dotted path, the last key changes
		for taken[strings.ToLower(name)] {
			name = name[:last] + "predicted_" + name[last:]
		}
		names[i] = name
		taken[strings.ToLower(name)] = true
	}
	return names
}

// quoteNames lists the first few names for a message.
func quoteNames(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.30q", name))
	}
	if len(names) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
