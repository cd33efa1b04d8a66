// Command least does only what no hook could skip, with the hook's libraries. It decodes its input. Given "rules" it also
// reads the guardrails and counts the call, given "parse" it lists the command's words, and given "save" it writes two files.
package main

import (
	"bytes"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/segmentio/encoding/json"
	"mvdan.cc/sh/v3/syntax"
)

func main() {
	if slices.Contains(os.Args, "nothing") {
		return
	}
	input := bytes.NewBuffer(make([]byte, 0, 1<<20))
	_, err := input.ReadFrom(os.Stdin)
	must(err)
	var event struct {
		Input struct{ Command string } `json:"tool_input"`
	}
	must(json.Unmarshal(input.Bytes(), &event))
	home := os.Getenv("HOME")
	if slices.Contains(os.Args, "rules") {
		text, err := os.ReadFile(home + "/guardrails.json")
		must(err)
		var rules struct{ Commands, Paths []string }
		must(json.Unmarshal(text, &rules))
		calls, err := os.OpenFile(home+"/calls", os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		must(err)
		_, err = calls.WriteString(".")
		must(err)
	}
	if slices.Contains(os.Args, "parse") {
		file, err := syntax.NewParser().Parse(strings.NewReader(strings.ToLower(event.Input.Command)), "")
		must(err)
		var words []string
		syntax.Walk(file, func(node syntax.Node) bool {
			if lit, ok := node.(*syntax.Lit); ok {
				words = append(words, lit.Value)
			}
			return true
		})
		if len(words) == 0 {
			log.Fatal("the command has no words")
		}
	}
	if slices.Contains(os.Args, "save") {
		for _, name := range []string{"state", strconv.Itoa(os.Getpid())} {
			must(os.WriteFile(home+"/next", []byte(name), 0o600))
			must(os.Rename(home+"/next", home+"/"+name))
		}
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
