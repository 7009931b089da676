package record

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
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
func plainName(name string) string {
	if len(name) > MaxLabelLength {
		return ""
	}
	words := strings.FieldsFunc(foldLabel(name), func(r rune) bool { return unicode.IsPunct(r) || invisible(r) })
	return strings.Join(words, "")
}

func isName(field string, usual []string) bool { return slices.Contains(usual, plainName(field)) }

// findName returns the index in fields of wanted or, if that is empty, of the
// likeliest of the usual names. It returns -1 if there is none.
func findName(fields []string, wanted string, usual []string) int {
	if wanted != "" {
		if i := slices.Index(fields, wanted); i >= 0 {
			return i
		}
		usual = []string{plainName(wanted)}
	}
	plain := make([]string, len(fields))
	for i, field := range fields {
		plain[i] = plainName(field)
	}
	for _, name := range usual {
		if i := slices.Index(plain, name); i >= 0 && name != "" {
			return i
		}
	}
	if wanted != "" {
		return -1
	}
	// Then two usual names together, as in comment_text and "Class label".
	return slices.IndexFunc(plain, func(field string) bool {
		return slices.ContainsFunc(usual, func(first string) bool {
			second, ok := strings.CutPrefix(field, first)
			return ok && slices.Contains(usual, second)
		})
	})
}

// freeNames returns adds, with a prefix on each that is among fields already.
func freeNames(adds, fields []string) []string {
	taken := make(map[string]bool, len(fields))
	for _, field := range fields {
		taken[strings.ToLower(strings.TrimSpace(field))] = true
	}
	names := make([]string, len(adds))
	for i, name := range adds {
		for taken[strings.ToLower(name)] {
			name = "predicted_" + name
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
