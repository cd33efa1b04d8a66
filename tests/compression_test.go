package tests

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
)

func TestAListIsCompressedForThoseWhoAskAndAWritesReplyNever(t *testing.T) {
	_, maya := startTeam(t)
	ada := maya.startAgent(beckon.RemoteOwn)
	ada.reply(strings.Repeat("Done. ", 500))

	maya.Header.Set("Accept-Encoding", "br, gzip;q=0")
	plain := maya.Get(ada.path + "/chat").Want(200)
	maya.Header.Set("Accept-Encoding", "br, gzip")
	packed := maya.Get(ada.path + "/chat").Want(200)
	if plain.Header.Get("Content-Encoding") != "" || packed.Header.Get("Content-Encoding") != "gzip" || len(packed.Body) > len(plain.Body)/4 {
		t.Fatalf("%d bytes with %v, and %d with %v", len(plain.Body), plain.Header, len(packed.Body), packed.Header)
	}
	if text := sure(io.ReadAll(sure(gzip.NewReader(bytes.NewReader(packed.Body))))); !bytes.Equal(text, plain.Body) {
		t.Errorf("it unpacks to %s", text)
	}
	if sent := maya.say(ada, strings.Repeat("Go on. ", 200)).Want(201); sent.Header.Get("Content-Encoding") != "" {
		t.Errorf("a write's reply came with %v", sent.Header)
	}
}
