package lambdahttp

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/aws/aws-lambda-go/events"
)

// worthCompressing is the size under which the headers that it takes would eat the gain.
const worthCompressing = 512

// Each writer has most of a megabyte of tables.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// Accepts reports whether an Accept-Encoding header admits an encoding.
func Accepts(header, encoding string) bool {
	for offer := range strings.SplitSeq(header, ",") {
		if name, parameters, _ := mime.ParseMediaType(offer); name == encoding {
			weight, err := strconv.ParseFloat(parameters["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}

// compress gzips the JSON that a GET reads, which an HTTP API doesn't do. Keys and tickets come
// only in replies to writes, and those are left alone: a compressed size tells of what is inside.
func compress(event events.APIGatewayV2HTTPRequest, reply *events.APIGatewayV2HTTPResponse) {
	if event.RequestContext.HTTP.Method != http.MethodGet || reply.StatusCode != http.StatusOK || reply.IsBase64Encoded ||
		len(reply.Body) < worthCompressing || reply.Headers["Content-Type"] != "application/json" ||
		reply.Headers["Cache-Control"] != "no-store" || !Accepts(event.Headers["accept-encoding"], "gzip") {
		return
	}
	var packed bytes.Buffer
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	_, _ = io.WriteString(w, reply.Body) // Writing to memory can't fail.
	_ = w.Close()
	// In base64, text that hardly shrinks could pass Lambda's limit on a reply.
	if base64.StdEncoding.EncodedLen(packed.Len()) < len(reply.Body) {
		reply.Body, reply.IsBase64Encoded = base64.StdEncoding.EncodeToString(packed.Bytes()), true
		reply.Headers["Content-Encoding"] = "gzip"
		delete(reply.Headers, "Content-Length")
	}
}
