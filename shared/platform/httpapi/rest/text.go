package rest

import (
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"
)

// Text is a string that a client may also send as a number.
type Text string

// Schema implements huma.SchemaProvider.
func (Text) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString, MaxLength: new(2048)}, {Type: huma.TypeNumber}}}
}

// UnmarshalJSON keeps a number as it was written.
func (t *Text) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || string(data) == "null" {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = Text(data)
	return nil
}
