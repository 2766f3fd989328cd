package main

import (
	"maps"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"seckill/docs/docstest"
)

func TestDocsListEveryCommandAndFlag(t *testing.T) {
	parser, err := kong.New(&commands{}, kong.Name("seckill"), kong.Vars{"version": version()})
	require.NoError(t, err)
	for _, command := range parser.Model.Children {
		table := docstest.Header("Option", "Meaning")
		for _, argument := range command.Positional {
			table += docstest.Row(docstest.Code(argument.Summary()), argument.Help)
		}
		for _, flag := range command.Flags {
			table += docstest.Row(docstest.Code(flagUsage(flag)), flagMeaning(flag))
		}
		docstest.Generated(t, "docs/reference/cli.md", command.Name, command.Help+"\n\n"+table)
	}
}

// flagUsage is the flag as --help shows it, without the quotes around a default.
func flagUsage(flag *kong.Flag) string {
	return strings.ReplaceAll(flag.String(), `"`, "")
}

func flagMeaning(flag *kong.Flag) string {
	if flag.Required {
		return flag.Help + " Required."
	}
	return flag.Help
}

func TestDocsListEveryParameter(t *testing.T) {
	var template struct {
		// A node keeps the parameters' order, and the comments that head their sections.
		Parameters yaml.Node `yaml:"Parameters"`
	}
	require.NoError(t, yaml.Unmarshal([]byte(docstest.Read(t, "template.yaml")), &template))
	inDev := map[string]string{"Currency": "SECKILL_CURRENCY", "RedisUrl": "--redis", "OpenSearchUrl": "--opensearch",
		"LocalBuyerSecret": "SECKILL_BUYER_SECRET", "LocalAdminSecret": "SECKILL_ADMIN_SECRET"}
	maps.Copy(inDev, parameterVariables)

	var text string
	keysAndValues := template.Parameters.Content
	for i := 0; i < len(keysAndValues); i += 2 {
		key := keysAndValues[i]
		var parameter struct {
			Default     string `yaml:"Default"`
			Description string `yaml:"Description"`
		}
		require.NoError(t, keysAndValues[i+1].Decode(&parameter))
		require.NotEmpty(t, parameter.Description, "%s has no description", key.Value)
		if key.HeadComment != "" {
			section, _, _ := strings.Cut(strings.TrimPrefix(key.HeadComment, "# "), ".")
			text += "\n### " + section + "\n\n" + docstest.Header("Parameter", "Default", "Meaning", "In `seckill dev`")
		}
		text += docstest.Row(docstest.Code(key.Value), docstest.Code(parameter.Default), parameter.Description, docstest.Code(inDev[key.Value]))
	}
	docstest.Generated(t, "docs/reference/settings.md", "parameters", text)
}
