package templates

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

// template is a template as it is written. A short form such as !Ref Name reads as its argument.
type template struct {
	Parameters map[string]struct {
		Default   *string `yaml:"Default"`
		NoEcho    bool    `yaml:"NoEcho"`
		MaxLength int     `yaml:"MaxLength"`
	} `yaml:"Parameters"`
	Conditions map[string]yaml.Node `yaml:"Conditions"`
	Globals    struct {
		Function function `yaml:"Function"`
	} `yaml:"Globals"`
	Resources map[string]struct {
		Type           string            `yaml:"Type"`
		DeletionPolicy string            `yaml:"DeletionPolicy"`
		Metadata       map[string]string `yaml:"Metadata"`
		Properties     yaml.Node         `yaml:"Properties"`
	} `yaml:"Resources"`
	Outputs map[string]yaml.Node `yaml:"Outputs"`
}

type function struct {
	Environment struct {
		Variables map[string]yaml.Node `yaml:"Variables"`
	} `yaml:"Environment"`
	Policies  []yaml.Node `yaml:"Policies"`
	VpcConfig yaml.Node   `yaml:"VpcConfig"`
	Events    map[string]struct {
		Type string `yaml:"Type"`
	} `yaml:"Events"`
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../..", name))
	require.NoError(t, err)
	return string(text)
}

func readTemplate(t *testing.T, name string) template {
	t.Helper()
	var read template
	require.NoError(t, yaml.Unmarshal([]byte(readFile(t, name)), &read))
	return read
}

// resources returns the properties of each resource of a type, by logical id.
func resources[Properties any](t *testing.T, from template, resourceType string) map[string]Properties {
	t.Helper()
	found := map[string]Properties{}
	for id, resource := range from.Resources {
		if resource.Type == resourceType {
			var properties Properties
			require.NoError(t, resource.Properties.Decode(&properties), id)
			found[id] = properties
		}
	}
	require.NotEmpty(t, found, resourceType)
	return found
}

// scalars returns all the text in a node.
func scalars(node yaml.Node) []string {
	if node.Kind == yaml.ScalarNode {
		return []string{node.Value}
	}
	var all []string
	for _, child := range node.Content {
		all = append(all, scalars(*child)...)
	}
	return all
}
