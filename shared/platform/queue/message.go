package queue

import (
	"encoding/json"
	"fmt"
	"strings"
)

// schema is the version of the envelope. A new field leaves it as it is, because readers ignore
// the fields that they do not know, and instances of two releases run side by side in an upgrade.
const schema = 1

// Message is the content of one of the queues.
type Message interface {
	// Check refuses a message that no function can have sent.
	Check() error
}

// kinded is a message that says what it asks for. Earlier releases wrote no kind, and their messages
// outlive an upgrade in queues and schedules, so withKind infers a missing one from the other fields.
type kinded[M Message] interface {
	withKind() M
}

func unknownKind[Kind ~string](kind Kind) error {
	return fmt.Errorf("this release reads no message of kind %.40q", kind)
}

type envelope[M Message] struct {
	Schema  int `json:"schemaVersion"`
	Message M   `json:"message"`
}

// SQS refuses these two characters, and JSON leaves them as they are.
var sqsEscapes = strings.NewReplacer("\uFFFE", `\ufffe`, "\uFFFF", `\uffff`)

// Encode returns a message's body.
func Encode[M Message](message M) string {
	body, _ := json.Marshal(envelope[M]{Schema: schema, Message: message}) //nolint:errchkjson // Messages are strings and numbers.
	return sqsEscapes.Replace(string(body))
}

// Decode reads and checks a message's body.
func Decode[M Message](body string) (M, error) {
	var got envelope[M]
	if err := json.Unmarshal([]byte(body), &got); err != nil {
		return got.Message, err
	}
	if got.Schema != schema {
		return got.Message, fmt.Errorf("the message has schema version %d; this release reads %d", got.Schema, schema)
	}
	if message, ok := any(got.Message).(kinded[M]); ok {
		got.Message = message.withKind()
	}
	return got.Message, got.Message.Check()
}
