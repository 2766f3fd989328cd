package template

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type parameter struct {
	Type                  string
	Default               any
	AllowedValues         []any
	AllowedPattern        string
	ConstraintDescription string
}

// bindParameters returns what Ref gives for each parameter and pseudo parameter.
func bindParameters(declared map[string]parameter, input Input) (map[string]any, error) {
	for name := range input.Parameters {
		if _, ok := declared[name]; !ok {
			return nil, fmt.Errorf("the template has no parameter %s", name)
		}
	}
	values := map[string]any{
		"AWS::StackName": input.StackName,
		"AWS::Region":    input.Region,
		"AWS::AccountId": input.AccountID,
		"AWS::Partition": "aws",
		"AWS::URLSuffix": "amazonaws.com",
		"AWS::NoValue":   nil,
	}
	for name, parameter := range declared {
		text, given := input.Parameters[name]
		if !given {
			if parameter.Default == nil {
				return nil, fmt.Errorf("parameter %s has no value and no default", name)
			}
			text = fmt.Sprint(parameter.Default)
		}
		var err error
		if values[name], err = parameter.read(text); err != nil {
			return nil, fmt.Errorf("parameter %s %w", name, err)
		}
	}
	return values, nil
}

// read never quotes the text in an error, since it may be a secret.
func (p parameter) read(text string) (any, error) {
	if p.AllowedValues != nil && !slices.ContainsFunc(p.AllowedValues, func(v any) bool { return fmt.Sprint(v) == text }) {
		return nil, fmt.Errorf("must be one of %v", p.AllowedValues)
	}
	if p.AllowedPattern != "" {
		if matches, err := regexp.MatchString("^(?:"+p.AllowedPattern+")$", text); err != nil || !matches {
			return nil, errors.Join(errors.New(cmp.Or(p.ConstraintDescription, "must match "+p.AllowedPattern)), err)
		}
	}
	switch p.Type {
	case "String":
		return text, nil
	case "Number":
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			return nil, errors.New("must be a number")
		}
		return json.Number(text), nil
	case "CommaDelimitedList":
		var items []any
		for item := range strings.SplitSeq(text, ",") {
			items = append(items, strings.TrimSpace(item))
		}
		return items, nil
	}
	return nil, fmt.Errorf("has the type %s, which the local runner does not support", p.Type)
}
