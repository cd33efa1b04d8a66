package tap

import (
	"encoding/json"
	"net/http"
	"slices"
)

type object = map[string]any

// dynamoDB adds what the service does under load, and the emulator never does.
func (a attempt) dynamoDB() (*http.Response, error) {
	if a.Strikes(Throttled) {
		return a.refuse("ThrottlingException", object{"message": "Rate of requests exceeds the allowed throughput."}), nil
	}
	switch a.Operation {
	case "TransactWriteItems":
		return a.transaction()
	case "PutItem", "DeleteItem", "UpdateItem":
		if a.Strikes(WriteConflict) {
			return a.refuse("TransactionConflictException", object{"message": "Transaction is ongoing for the item"}), nil
		}
		return a.maybeUnconditional().write(func() {})
	case "BatchGetItem":
		if a.Strikes(TornRead) {
			return a.tornRead()
		}
	}
	return a.send()
}

func (a attempt) transaction() (*http.Response, error) {
	var in struct {
		ClientRequestToken string
		TransactItems      []struct{}
	}
	if err := json.Unmarshal(a.body, &in); err != nil {
		return nil, err
	}
	a.mu.Lock()
	landed := a.landed[in.ClientRequestToken]
	a.mu.Unlock()
	switch {
	case landed && a.Strikes(InProgress):
		return a.refuse("TransactionInProgressException", object{"Message": "The transaction with the given request token is already in progress."}), nil
	// A cancelled transaction has had no effect, so one that has landed is never called that.
	case !landed && a.Strikes(TransactionConflict):
		reasons := slices.Repeat([]object{{"Code": "None"}}, len(in.TransactItems))
		reasons[below(a.Chaos, len(reasons))] = object{"Code": "TransactionConflict", "Message": "Transaction is ongoing for the item."}
		return a.refuse("TransactionCanceledException", object{
			"Message": "Transaction cancelled, please refer cancellation reasons for specific reasons", "CancellationReasons": reasons,
		}), nil
	}
	return a.maybeUnconditional().write(func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.landed[in.ClientRequestToken] = true
	})
}

// tornRead answers for some of the keys, always at least one, and hands the others back.
func (a attempt) tornRead() (*http.Response, error) {
	type keys struct {
		Keys           []json.RawMessage
		ConsistentRead bool
	}
	var in struct{ RequestItems map[string]keys }
	if err := json.Unmarshal(a.body, &in); err != nil {
		return nil, err
	}
	now, later := map[string]keys{}, map[string]keys{}
	for table, wanted := range in.RequestItems {
		for _, key := range wanted.Keys {
			part := now
			if len(now) > 0 && below(a.Chaos, 2) == 0 {
				part = later
			}
			part[table] = keys{append(part[table].Keys, key), wanted.ConsistentRead}
		}
	}
	a.body, _ = json.Marshal(object{"RequestItems": now})
	response, err := a.send()
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	defer response.Body.Close()
	var out struct{ Responses json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&out); err != nil {
		return nil, err
	}
	return a.reply(http.StatusOK, object{"Responses": out.Responses, "UnprocessedKeys": later}), nil
}

func (a attempt) maybeUnconditional() attempt {
	var in object
	if !a.Strikes(Unconditional) || json.Unmarshal(a.body, &in) != nil {
		return a
	}
	writes := []any{in}
	parts, _ := in["TransactItems"].([]any)
	for _, part := range parts {
		verbs, _ := part.(object)
		writes = append(writes, verbs["Put"], verbs["Delete"])
	}
	for _, write := range writes {
		fields, _ := write.(object)
		delete(fields, "ConditionExpression")
		delete(fields, "ExpressionAttributeValues")
	}
	a.body, _ = json.Marshal(in)
	return a
}

func (a attempt) refuse(code string, fields object) *http.Response {
	fields["__type"] = "com.amazonaws.dynamodb.v20120810#" + code
	return a.reply(http.StatusBadRequest, fields)
}

func (a attempt) reply(status int, body object) *http.Response {
	return Serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/x-amz-json-1.0")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body)
	}), a.request)
}
