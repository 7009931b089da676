package record

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestUnescapedJSONMeansTheSame(t *testing.T) {
	if got := string(appendUnescaped(nil, `"\u00e9\u8A9E \u0022"`)); got != `"é語 \u0022"` {
		t.Errorf("got %s", got)
	}
	pieces := []string{`\`, `\\`, `\n`, `\u`, `u00e9`, `\u00e9`, `\u0022`, `\u005c`, `\u000a`, `\ud83d`, `\ude00`, `\uFFFF`, `\u00g9`, "a", "é"}
	rapid.Check(t, func(t *rapid.T) {
		text := `"` + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5).Draw(t, "pieces"), "") + `"`
		var got, want string
		gotErr, wantErr := json.Unmarshal(appendUnescaped(nil, text), &got), json.Unmarshal([]byte(text), &want)
		if got != want || (gotErr == nil) != (wantErr == nil) {
			t.Fatalf("%s: got %q, %v; want %q, %v", text, got, gotErr, want, wantErr)
		}
	})
}
