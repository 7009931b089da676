package fold

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"unicode"
)

// The table gives most scripts the one number Other. A Scanner tells them apart:
// they take the numbers from Scripts up, in the order of their names. Those
// numbers change with Unicode's version, so files hold the names.

var rareScripts = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(unicode.Scripts)) })

// A scriptStart is where a range of one script's characters begins.
type scriptStart struct {
	first  rune
	script Script
}

var scriptStarts = sync.OnceValue(func() []scriptStart {
	var starts []scriptStart
	for i, name := range rareScripts() {
		ranges, script := unicode.Scripts[name], Script(Scripts+i)
		for _, r := range ranges.R16 {
			starts = append(starts, scriptStart{rune(r.Lo), script})
		}
		for _, r := range ranges.R32 {
			starts = append(starts, scriptStart{rune(r.Lo), script})
		}
	}
	slices.SortFunc(starts, func(a, b scriptStart) int { return cmp.Compare(a.first, b.first) })
	return starts
})

// rareScript returns the script of a letter that the table calls Other.
func rareScript(r rune) Script {
	starts := scriptStarts()
	i, found := slices.BinarySearchFunc(starts, r, func(s scriptStart, r rune) int { return cmp.Compare(s.first, r) })
	if !found {
		i--
	}
	return starts[i].script
}

// WordScript returns the script that a Scanner calls by the given name.
func WordScript(name string) (Script, bool) {
	for script := range Other {
		if scripts[script].name == name {
			return script, true
		}
	}
	i, found := slices.BinarySearch(rareScripts(), name)
	return Script(Scripts + i), found
}
