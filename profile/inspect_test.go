package profile_test

import (
	"math"
	"slices"
	"testing"

	"github.com/hdlang/hdlang/profile"
)

func TestSimilarityFollowsSpelling(t *testing.T) {
	for _, name := range []string{"default", "counted", "dense"} {
		m, _ := modelToExplain(t, settingsToExplain[name])
		same, near, far := m.Similarity("noite", "Noite"), m.Similarity("noite", "noites"), m.Similarity("noite", "chalk")
		if same != 1 || near >= same || near < 0.3 || math.Abs(far) > 0.1 || near != m.Similarity("noites", "noite") {
			t.Errorf("%s: %v, %v, %v", name, same, near, far)
		}
		if m.Similarity("", "") != 0 || m.Similarity("noite", " ") != 0 {
			t.Errorf("%s: nothing is like something", name)
		}
	}
}

func TestProfileSimilaritiesFindTwins(t *testing.T) {
	for _, o := range []profile.Options{{Epochs: profile.NoRefinement}, {Dense: true, Epochs: profile.NoRefinement}} {
		m := learnLines(o, "de", "das ist ein guter tag", "es", "buenas noches amigos", "gl", "boa noite amigos", "pt", "boa noite meus amigos", "ru", "добрый вечер")
		s := m.ProfileSimilarities()
		const de, es, gl, pt, ru = 0, 1, 2, 3, 4
		if s[gl][pt] != s[pt][gl] || s[gl][gl] != 1 || s[gl][pt] <= s[gl][es] || s[gl][es] <= s[gl][de] {
			t.Errorf("dense %v: %v", o.Dense, s)
		}
		if apart := slices.ContainsFunc(s[ru], func(x float32) bool { return math.IsNaN(float64(x)) }); apart == o.Dense {
			t.Errorf("dense %v: %v", o.Dense, s[ru])
		}
	}
}
