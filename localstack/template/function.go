package template

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"
)

// FunctionType is the type of the resources that ReadFunction reads.
const FunctionType = "AWS::Serverless::Function"

const defaultTimeoutSeconds = 3

// Function is what the template says of one Lambda function.
type Function struct {
	ID         string
	Timeout    time.Duration
	Variables  map[string]string
	Statements []Statement
	Routes     []Route
	Queues     []QueueSource
	Streams    []StreamSource
	// Rates holds the period of each Schedule event.
	Rates []time.Duration
	// Pings holds the Schedule events that have an input of their own. They only keep a function
	// from going inactive on AWS, so the runner does not send them.
	Pings []Ping
	// Reserved and Provisioned are its concurrency, or 0. Only the simulation applies them.
	Reserved, Provisioned int
}

// Statement is one statement of a function's policy.
type Statement struct {
	Sid       string
	Effect    string
	Action    Strings
	Resource  Strings
	Condition map[string]any
}

// Strings is a list that a policy may also write as a single string.
type Strings []string

// UnmarshalJSON reads either form.
func (s *Strings) UnmarshalJSON(text []byte) error {
	if text[0] != '[' {
		text = slices.Concat([]byte("["), text, []byte("]"))
	}
	return json.Unmarshal(text, (*[]string)(s))
}

// ReadFunction reads a resource of FunctionType.
func ReadFunction(resource Resource) (*Function, error) {
	var declared struct {
		Timeout     int
		Environment struct{ Variables map[string]json.RawMessage }
		Policies    []struct {
			Version   string
			Statement []Statement
		}
		Events map[string]struct {
			Type       string
			Properties map[string]any
		}
		ReservedConcurrentExecutions int
		ProvisionedConcurrencyConfig struct{ ProvisionedConcurrentExecutions int }
	}
	// These say how AWS builds, sizes, connects and watches a function, not what it does.
	err := resource.Decode(&declared, "Architectures", "AutoPublishAlias", "AutoPublishAliasAllProperties", "CodeUri", "Description", "Handler",
		"LoggingConfig", "MemorySize", "RecursiveLoop", "Runtime", "Tags", "Tracing", "VersionDescription", "VpcConfig")
	if err != nil {
		return nil, err
	}
	function := &Function{
		ID:        resource.ID,
		Timeout:   time.Duration(cmp.Or(declared.Timeout, defaultTimeoutSeconds)) * time.Second,
		Variables: map[string]string{},

		Reserved:    declared.ReservedConcurrentExecutions,
		Provisioned: declared.ProvisionedConcurrencyConfig.ProvisionedConcurrentExecutions,
	}
	for name, raw := range declared.Environment.Variables {
		if raw[0] == '[' || raw[0] == '{' {
			return nil, fmt.Errorf("variable %s must be text, a number or a boolean", name)
		}
		var text string
		if json.Unmarshal(raw, &text) != nil {
			text = string(raw)
		}
		function.Variables[name] = text
	}
	for _, policy := range declared.Policies {
		function.Statements = append(function.Statements, policy.Statement...)
	}
	for _, id := range slices.Sorted(maps.Keys(declared.Events)) {
		event := declared.Events[id]
		if err := function.addEvent(Resource{ID: id, Type: event.Type, Properties: event.Properties}); err != nil {
			return nil, fmt.Errorf("event %s: %w", id, err)
		}
	}
	return function, nil
}
