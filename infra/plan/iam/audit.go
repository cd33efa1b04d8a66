package iam

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/beckon/beckon/infra/plan"
)

const logName = "uses.jsonl"

// signedOnly is used without a call: web signs a link, and the person's
// computer follows it. The deployment test downloads through one.
var signedOnly = Use{plan.Web, Need{"s3:GetObject", plan.Downloads}}

// Audit compares the uses noted in dir with the plan's grants. It reports a call
// that was refused, even if its function hid the error, and a grant nothing used.
func Audit(dir string) error {
	log, err := os.ReadFile(filepath.Join(dir, logName))
	if err != nil {
		return fmt.Errorf("no AWS calls were noted; run the tests with %s set: %w", LogVariable, err)
	}
	used := []Use{signedOnly}
	for decoder := json.NewDecoder(bytes.NewReader(log)); decoder.More(); {
		var use Use
		if err := decoder.Decode(&use); err != nil {
			return err
		}
		if !slices.Contains(used, use) {
			used = append(used, use)
		}
	}
	granted := Granted()
	return errors.Join(missing("used but not granted", used, granted), missing("granted but no test uses it", granted, used))
}

func missing(fault string, uses, from []Use) error {
	var err error
	for _, use := range uses {
		if !slices.Contains(from, use) {
			err = errors.Join(err, fmt.Errorf("%s: %s", fault, use))
		}
	}
	return err
}
