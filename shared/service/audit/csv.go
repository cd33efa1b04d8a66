package audit

import (
	"bytes"
	"context"
	"encoding/csv"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// partBytes stays under Lambda's 6 MB, even once a function's reply has escaped it.
const partBytes = 2 << 20

var columns = []string{
	"at", "action", "member", "email", "via", "key", "agent", "project", "subject", "detail", "waited_ms",
	"member_id", "key_id", "agent_id", "project_id", "subject_id", "id",
}

func row(e *beckon.AuditEntry) []string {
	waited := ""
	if e.WaitedMS > 0 {
		waited = strconv.FormatInt(e.WaitedMS, 10)
	}
	cells := []string{
		e.At.UTC().Format(time.RFC3339), e.Action, e.Member, e.Email, string(e.Via), e.Key, e.Agent, e.Project, e.Subject, e.Detail, waited,
		e.MemberID, e.KeyID, e.AgentID, e.ProjectID, e.SubjectID, e.ID,
	}
	for i, cell := range cells {
		cells[i] = asText(cell)
	}
	return cells
}

// asText keeps a spreadsheet from running a cell as a formula. Where commas are
// decimal points a spreadsheet splits at semicolons, so each of those starts a cell too.
func asText(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		start := strings.TrimLeftFunc(part, func(r rune) bool { return unicode.IsSpace(r) || r == '"' })
		if strings.IndexAny(start, "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// Export returns the log as CSV, newest first. A log too long for one reply comes in parts that join into
// one file, but only to a caller that asks for parts: any other would take the first for the whole.
func (s Service) Export(ctx context.Context, c access.Caller, f Filter, parts bool, cursor string) (file []byte, next string, err error) {
	var out bytes.Buffer
	w := csv.NewWriter(&out)
	w.UseCRLF = true
	if cursor == "" {
		out.WriteString("\ufeff") // Without it, Excel doesn't read UTF-8.
		_ = w.Write(columns)      // A buffer takes every write.
	}
	next, err = s.read(ctx, c, f, store.Paging{Cursor: cursor}, func(e *beckon.AuditEntry) bool {
		_ = w.Write(row(e))
		return out.Len() >= partBytes
	})
	w.Flush()
	if next != "" && !parts {
		return nil, "", beckon.Errorf(beckon.TooLarge, "too_large",
			"The log is too long for one reply. Narrow it with from and to, or add parts=true and follow the Beckon-Next header, as the Audit page does.")
	}
	return out.Bytes(), next, err
}
