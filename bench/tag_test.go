package bench

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/pemistahl/lingua-go"

	"github.com/hdlang/hdlang/langid"
	"github.com/hdlang/hdlang/profile"
	"github.com/hdlang/hdlang/tag"
)

var (
	conllPath = flag.String("conll", "", "code-switched sentences, as token<TAB>tag, for the tagging benchmarks")
	conllTags = flag.String("conll-tags", "lang1=en,lang2=es", "the tags in -conll that are languages, with their ISO 639-1 codes")
)

// A mixedText is a sentence with the right language of some of its words.
type mixedText struct {
	text         string
	tokens, tags []string
	words        []goldWord
}

type goldWord struct {
	middle   int // a byte offset
	language string
}

// mixedTexts reads -conll, and returns it with its languages' codes.
func mixedTexts(b *testing.B) (texts []mixedText, codes []string) {
	if *conllPath == "" {
		b.Skip("name a file of code-switched sentences with -conll")
	}
	data, err := os.ReadFile(*conllPath)
	if err != nil {
		b.Fatal(err)
	}
	languages := map[string]string{}
	for pair := range strings.SplitSeq(*conllTags, ",") {
		name, code, _ := strings.Cut(pair, "=")
		languages[name], codes = code, append(codes, code)
	}
	for sentence := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n\n") {
		var m mixedText
		offset := 0
		for line := range strings.SplitSeq(sentence, "\n") {
			token, name, _ := strings.Cut(line, "\t")
			if code, ok := languages[name]; ok {
				m.words = append(m.words, goldWord{offset + len(token)/2, code})
			}
			m.tokens, m.tags, offset = append(m.tokens, token), append(m.tags, name), offset+len(token)+1
		}
		m.text = strings.Join(m.tokens, " ")
		texts = append(texts, m)
	}
	return texts, codes
}

// timeSpans times a pass over the raw texts. It counts only the words that have a
// language, and calls one right if the span that it is in has that language.
func timeSpans(b *testing.B, texts []mixedText, spans func(text string) []tag.Span) {
	var words, right float64
	for _, m := range texts {
		found := spans(m.text)
		for _, w := range m.words {
			words++
			for _, s := range found {
				if s.Start <= w.middle && w.middle < s.End && s.Tag == w.language {
					right++
					break
				}
			}
		}
	}
	for b.Loop() {
		for _, m := range texts {
			spans(m.text)
		}
	}
	b.ReportMetric(words*float64(b.N)/b.Elapsed().Seconds(), "words/s")
	if right > 0 {
		b.ReportMetric(100*right/words, "%right")
	}
}

func timeTagger(b *testing.B, texts []mixedText, model *profile.Model) {
	tagger, err := tag.New(model)
	if err != nil {
		b.Fatal(err)
	}
	var r tag.Result
	timeSpans(b, texts, func(text string) []tag.Span {
		tagger.TagInto(&r, text)
		return r.Spans
	})
}

func BenchmarkTagTwoLanguages(b *testing.B) {
	texts, codes := mixedTexts(b)
	b.Run("hdlang", func(b *testing.B) {
		model, err := langid.Model().Only(codes...)
		if err != nil {
			b.Fatal(err)
		}
		timeTagger(b, texts, model)
	})
	b.Run("lingua-go", func(b *testing.B) {
		names := map[lingua.Language]string{}
		var languages []lingua.Language
		for _, code := range codes {
			language := lingua.GetLanguageFromIsoCode639_1(lingua.GetIsoCode639_1FromValue(code))
			names[language], languages = code, append(languages, language)
		}
		detector := lingua.NewLanguageDetectorBuilder().FromLanguages(languages...).WithPreloadedLanguageModels().Build()
		var spans []tag.Span
		timeSpans(b, texts, func(text string) []tag.Span {
			spans = spans[:0]
			for _, r := range detector.DetectMultipleLanguagesOf(text) {
				spans = append(spans, tag.Span{Tag: names[r.Language()], Start: r.StartIndex(), End: r.EndIndex()})
			}
			return spans
		})
	})
}

func BenchmarkTagAllLanguages(b *testing.B) {
	texts, _ := mixedTexts(b)
	timeTagger(b, texts, langid.Model())
}

// BenchmarkTagOneText shows that a long text costs no more for each word.
func BenchmarkTagOneText(b *testing.B) {
	texts, codes := mixedTexts(b)
	model, err := langid.Model().Only(codes...)
	if err != nil {
		b.Fatal(err)
	}
	var whole mixedText
	var text strings.Builder
	for _, m := range texts {
		for _, w := range m.words {
			whole.words = append(whole.words, goldWord{text.Len() + w.middle, w.language})
		}
		text.WriteString(m.text + "\n")
	}
	whole.text = text.String()
	timeTagger(b, []mixedText{whole}, model)
}

// BenchmarkTagTrained trains on the sentences that it tags, and keeps their tags: it is for speed alone.
func BenchmarkTagTrained(b *testing.B) {
	texts, _ := mixedTexts(b)
	trainer, err := tag.NewTrainer(profile.Options{})
	for i := 0; i < len(texts) && err == nil; i++ {
		err = trainer.Add(texts[i].tokens, texts[i].tags)
	}
	if err != nil {
		b.Fatal(err)
	}
	model, _, err := trainer.Train()
	if err != nil {
		b.Fatal(err)
	}
	timeTagger(b, texts, model)
}
