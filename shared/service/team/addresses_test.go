package team

import (
	"slices"
	"testing"
)

func TestAPastedListGivesTheSameAddressesHoweverItIsWritten(t *testing.T) {
	want := []string{"ana@acme.test", "o'neil+ci@acme.test"}
	for _, text := range []string{
		"ana@acme.test,o'neil+ci@acme.test",
		"ANA@Acme.Test; O'Neil+CI@ACME.TEST;",
		"\ufeffana@acme.test\r\n\r\no'neil+ci@acme.test\r\n",
		"ana@acme.test\ro'neil+ci@acme.test\rana@acme.test",
		"ana@acme.test\u00a0o'neil+ci@acme.test\u200b",
		`"Silva, Ana" <ana@acme.test>, Pat O'Neil <o'neil+ci@acme.test>`,
		`"ana@old.test" <ana@acme.test>, P.J. O'Neil <o'neil+ci@acme.test>`,
		"Silva, Ana <ana@acme.test>; 'o'neil+ci@acme.test'",
		"Ana Silva\tana@acme.test\tDesign\nPat\to'neil+ci@acme.test\tOps",
		"- [Ana](mailto:ana@acme.test)\n2. ana@acme.test and o'neil+ci@acme.test.",
		"ana@acme.test (Ana)，“o’neil+ci@acme.test”",
		`["ana@acme.test", "o'neil+ci@acme.test"]`,
		"ana@acme.test/o'neil+ci@acme.test",
		"•ana@acme.test | o'neil+ci@acme.test",
	} {
		if got, unread := pasted(text); !slices.Equal(got, want) || unread != nil {
			t.Errorf("%q gives %q, and leaves %q", text, got, unread)
		}
	}
}

func TestWhatIsNotAnAddressIsNamed(t *testing.T) {
	got, unread := pasted("ana@acme.test, pat@@acme.test, @sam, jo.acme.test\nlee at acme.test\n---\nkim@acme..test")
	if want := []string{"pat@@acme.test", "@sam", "jo.acme.test", "lee at acme.test", "kim@acme..test"}; len(got) != 1 || !slices.Equal(unread, want) {
		t.Errorf("got %q, and left %q; want one address, and %q", got, unread, want)
	}
}
