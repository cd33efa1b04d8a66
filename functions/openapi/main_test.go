package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheCommittedDocumentDescribesTodaysRoutes(t *testing.T) {
	want, err := document()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Errorf("%s is out of date: run go run ./functions/openapi", path)
	}
}
