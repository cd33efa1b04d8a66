package protocol_test

import (
	"flag"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// forAll checks a property on the same cases every time.
func forAll(t *testing.T, property func(*rapid.T)) {
	for name, value := range map[string]string{"rapid.seed": "20270102", "rapid.checks": "2000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// textOf joins pieces, any characters, and now and then a run that ends near a limit.
func textOf(pieces ...string) *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.SampledFrom(pieces), rapid.SampledFrom(pieces), rapid.StringN(1, 2, -1))
	return rapid.Custom(func(t *rapid.T) string {
		filler := rapid.SampledFrom([]int{0, 0, 0, 0, 0, 0, 77, 197, 297}).Draw(t, "filler")
		return strings.Repeat("é", filler) + strings.Join(rapid.SliceOfN(piece, 0, 6).Draw(t, "pieces"), "")
	})
}

var awkward = textOf("ls", " ", "\n", "\r\n", "\r", "\t", "```", "`", "~~~", "\x1b[2J", "\xff", "\u202e", "\u200b", "\u200d", "\u200c",
	"\ufe0f", "\u20e3", "\U000e0041", "\U000e0100", "👩", "❤", "می", "葛", "\u0600")

var calls = rapid.Custom(func(t *rapid.T) protocol.Call {
	text := func() string {
		return rapid.OneOf(awkward, rapid.Just("plain"), rapid.Just("")).Draw(t, "text")
	}
	call := protocol.Call{
		Kind: rapid.SampledFrom([]beckon.RequestKind{beckon.Permission, beckon.Plan, beckon.Question}).Draw(t, "kind"), Subagent: text(),
		Action: rapid.SampledFrom([]protocol.Action{protocol.Run, protocol.Edit, protocol.MCP}).Draw(t, "action"),
		Tool:   text(), Summary: text(), Description: text(), Arguments: text(), Plan: text(),
		Offers:    []protocol.Offer{{ID: "a", Rule: text(), Label: text()}},
		Questions: []protocol.Question{{Header: text(), Text: text(), Options: []protocol.Option{{Label: text(), Description: text(), Preview: text()}}}},
	}
	if rapid.Bool().Draw(t, "notes") {
		call.Notes = []string{text()}
	}
	if rapid.Bool().Draw(t, "changes") {
		call.Changes = []protocol.Change{{Path: text(), Diff: text()}}
	}
	return call
})

var details = rapid.SampledFrom([]beckon.Detail{beckon.DetailSummary, beckon.DetailFull})

func TestWhatIsMarkedCompleteIsShownExactly(t *testing.T) {
	complete := 0
	forAll(t, func(t *rapid.T) {
		call, detail := calls.Draw(t, "call"), details.Draw(t, "detail")
		fit := call.Fit(detail)
		if !fit.Complete() || call.Kind == beckon.Question {
			return
		}
		complete++
		want, shown := []any{strings.ReplaceAll(call.Plan, "\r\n", "\n")}, []any{fit.Plan}
		if call.Kind == beckon.Permission {
			want, shown = []any{call.Tool, call.Summary, call.Notes, call.Changes}, []any{fit.Tool, fit.Summary, fit.Notes, fit.Changes}
			if detail == beckon.DetailFull || call.Action != protocol.Run {
				want, shown = append(want, call.Arguments), append(shown, fit.Arguments)
			}
		}
		if !reflect.DeepEqual(want, shown) {
			t.Fatalf("%q is shown as %q", want, shown)
		}
		if all := fit.Tool + " " + fit.Summary + " " + fit.Arguments + " " + fit.Plan; !utf8.ValidString(all) || strings.ContainsAny(all, "\x1b\r\u202e\u200b\U000e0041") {
			t.Fatalf("%q hides something", all)
		}
		if len(fit.Offers) > 0 && fit.Offers[0].Rule != call.Offers[0].Rule {
			t.Fatalf("the rule %q is shown as %q", call.Offers[0].Rule, fit.Offers[0].Rule)
		}
	})
	if complete < 100 {
		t.Fatalf("only %d cases were complete", complete)
	}
}

func TestFittingAgainChangesNothing(t *testing.T) {
	forAll(t, func(t *rapid.T) {
		detail := details.Draw(t, "detail")
		once := calls.Draw(t, "call").Fit(detail)
		if twice := once.Fit(detail); !reflect.DeepEqual(once, twice) {
			t.Fatalf("%#v became %#v", once, twice)
		}
	})
}

func TestARemovedCharacterLeavesNoJoinerBehind(t *testing.T) {
	if visible, _ := protocol.Visible("a\ufe0f\u200d¡"); visible != "a¡" {
		t.Fatalf("%+q is left", visible)
	}
}

func TestLimitsCountCodePoints(t *testing.T) {
	for _, c := range []struct {
		call   protocol.Call
		detail beckon.Detail
		gaps   []protocol.Gap
	}{
		{protocol.Call{Action: protocol.Run, Summary: strings.Repeat("😀", 300)}, beckon.DetailSummary, nil},
		{protocol.Call{Action: protocol.Run, Summary: strings.Repeat("😀", 301)}, beckon.DetailSummary, []protocol.Gap{protocol.GapCut}},
		{protocol.Call{Action: protocol.Run, Summary: strings.Repeat("a", 64<<10)}, beckon.DetailFull, nil},
		{protocol.Call{Action: protocol.Run, Summary: strings.Repeat("a", 64<<10+1)}, beckon.DetailFull, []protocol.Gap{protocol.GapCut}},
		{protocol.Call{Kind: beckon.Plan, Plan: strings.Repeat("語", 12_000)}, beckon.DetailSummary, nil},
		{protocol.Call{Kind: beckon.Plan, Plan: strings.Repeat("語", 12_001)}, beckon.DetailSummary, []protocol.Gap{protocol.GapCut}},
		{protocol.Call{Action: protocol.MCP, Tool: "mcp__a__b", Arguments: "{}"}, beckon.DetailSummary, []protocol.Gap{protocol.GapNotShown}},
		{protocol.Call{Action: protocol.MCP, Tool: "mcp__a__b", Arguments: "{}"}, beckon.DetailFull, nil},
	} {
		if gaps := c.call.Fit(c.detail).Gaps; !slices.Equal(gaps, c.gaps) {
			t.Errorf("%.60v in %s has the gaps %v", c.call, c.detail, gaps)
		}
	}
}

func TestOrdinaryWritingIsShownWhole(t *testing.T) {
	for _, text := range []string{"a\tb\nc", "日本語", "می\u200cخواهم", "क्\u200dष", "👩\u200d💻", "❤\ufe0f", "1\ufe0f\u20e3", "🏳\ufe0f\u200d🌈", "שלום", "e\u0301"} {
		if visible, removed := protocol.Visible(text); removed {
			t.Errorf("%+q became %+q", text, visible)
		}
	}
	for _, text := range []string{"r\u200dm", "a\u202eb", "a\u00adb", "\ufeffa", "a\x00", "a\rb", "a\u3164", "a\U000e0041", "a\ufe0f", "\xff"} {
		if _, removed := protocol.Visible(text); !removed {
			t.Errorf("%+q passes", text)
		}
	}
}
