package record

import (
	"encoding/xml"
	"fmt"
	"html"
	"maps"
)

// maxEntityBytes bounds what all of a file's entities stand for, since a few that nest can stand for gigabytes.
const maxEntityBytes = 1 << 20

var (
	entityDeclaration = pattern(`<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')`)
	entityReference   = pattern(`&[^\s&;]+;`)
)

// declareEntities tells d of the internal entities in a DOCTYPE, and returns the length of the longest.
func declareEntities(d *xml.Decoder, doctype string) (longest int, err error) {
	declared := map[string]string{}
	for _, match := range entityDeclaration().FindAllStringSubmatch(doctype, -1) {
		if _, again := declared[match[1]]; !again {
			declared[match[1]] = match[2] + match[3]
		}
	}
	left := maxEntityBytes
	var expand func(value string, depth int) string
	expand = func(value string, depth int) string {
		left -= len(value)
		if depth > MaxXMLDepth || left < 0 {
			left = -1
			return ""
		}
		return entityReference().ReplaceAllStringFunc(value, func(reference string) string {
			if inner, ok := declared[reference[1:len(reference)-1]]; ok {
				return expand(inner, depth+1)
			}
			return html.UnescapeString(reference)
		})
	}
	d.Entity = maps.Clone(d.Entity)
	for name, value := range declared {
		d.Entity[name] = expand(value, 0)
		longest = max(longest, len(d.Entity[name]))
	}
	if left < 0 {
		return 0, fmt.Errorf("its entities refer to themselves, or stand for text that is %w of %d MB", errLimit, maxEntityBytes>>20)
	}
	return longest, nil
}
