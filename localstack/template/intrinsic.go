package template

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// expandTags rewrites short forms, such as !Sub text, as long ones: {Fn::Sub: text}.
func expandTags(node *yaml.Node) {
	for _, child := range node.Content {
		expandTags(child)
	}
	name, tagged := strings.CutPrefix(node.Tag, "!")
	if !tagged || strings.HasPrefix(name, "!") {
		return
	}
	if name != "Ref" && name != "Condition" {
		name = "Fn::" + name
	}
	argument := *node
	argument.Tag = ""
	*node = yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: name}, &argument}}
}

// call splits a map of one entry, which is how a function is written.
func call(node any) (name string, argument any) {
	if entries, ok := node.(map[string]any); ok && len(entries) == 1 {
		for name, argument := range entries {
			return name, argument
		}
	}
	return "", nil
}

// value evaluates a node. AWS::NoValue gives nil, which leaves its map or list.
func (e *evaluator) value(node any) (any, error) {
	if name, argument := call(node); name == "Ref" || strings.HasPrefix(name, "Fn::") {
		return e.function(name, argument)
	}
	switch node := node.(type) {
	case map[string]any:
		return e.mapping(node)
	case []any:
		items := []any{}
		for _, item := range node {
			value, err := e.value(item)
			if err != nil {
				return nil, err
			}
			if value != nil {
				items = append(items, value)
			}
		}
		return items, nil
	case string:
		return node, refuseDynamic(node)
	}
	return node, nil
}

func (e *evaluator) mapping(node map[string]any) (map[string]any, error) {
	entries := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(node)) {
		value, err := e.value(node[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if value != nil {
			entries[name] = value
		}
	}
	return entries, nil
}

func (e *evaluator) function(name string, argument any) (any, error) {
	text, isText := argument.(string)
	list, _ := argument.([]any)
	switch {
	case (name == "Ref" || name == "Fn::GetAtt") && isText:
		return e.lookup(text)
	case name == "Fn::GetAtt" && len(list) == 2:
		return e.lookup(fmt.Sprint(list[0], ".", list[1]))
	case name == "Fn::Sub" && isText:
		return e.substitute(text)
	case name == "Fn::Join" && len(list) == 2:
		return e.join(fmt.Sprint(list[0]), list[1])
	case name == "Fn::If" && len(list) == 3:
		holds, err := e.condition(fmt.Sprint(list[0]))
		if err != nil {
			return nil, err
		}
		if holds {
			return e.value(list[1])
		}
		return e.value(list[2])
	}
	return nil, unsupported(name, argument)
}

func (e *evaluator) join(separator string, node any) (string, error) {
	value, err := e.value(node)
	if err != nil {
		return "", err
	}
	items, isList := value.([]any)
	if !isList {
		return "", unsupported("Fn::Join of", value)
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return strings.Join(texts, separator), nil
}

// lookup finds a parameter, a resource, or Resource.Attribute.
func (e *evaluator) lookup(name string) (any, error) {
	if value, ok := e.values[name]; ok {
		return value, nil
	}
	id, attribute, hasAttribute := strings.Cut(name, ".")
	created, err := e.resource(id)
	if err != nil {
		return nil, fmt.Errorf("reference to %s: %w", id, err)
	}
	if !hasAttribute {
		return created.Ref, nil
	}
	if value, ok := created.Attributes[attribute]; ok {
		return value, nil
	}
	return nil, fmt.Errorf("the local runner knows no attribute %s of %s", attribute, id)
}

var placeholder = regexp.MustCompile(`\$\{[^}]*\}`)

func (e *evaluator) substitute(text string) (string, error) {
	faults := refuseDynamic(text)
	result := placeholder.ReplaceAllStringFunc(text, func(match string) string {
		name := match[2 : len(match)-1]
		if literal, ok := strings.CutPrefix(name, "!"); ok {
			return "${" + literal + "}"
		}
		value, err := e.lookup(name)
		faults = errors.Join(faults, err)
		return fmt.Sprint(value)
	})
	return result, faults
}

func refuseDynamic(text string) error {
	if strings.Contains(text, "{{resolve:") {
		return unsupported("the dynamic reference", text)
	}
	return nil
}

func unsupported(name string, argument any) error {
	return fmt.Errorf("the local runner does not support %s %v", name, argument)
}
