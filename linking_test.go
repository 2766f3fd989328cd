package assets_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	assets "seckill"
)

const sdk = "github.com/aws/aws-sdk-go-v2"

// What a Lambda must not link: each package adds to its size, and so to its cold start.
var (
	neverLinked = []string{
		"github.com/sivchari/kumo", "github.com/alicebob/miniredis", "github.com/evanw/esbuild", "seckill/localstack",
		"testing", "net/http/httptest", "github.com/stretchr/testify", "pgregory.net/rapid",
		sdk + "/config", sdk + "/feature/ec2/imds", sdk + "/service/sts", sdk + "/service/sso", sdk + "/service/ssooidc",
	}
	notInBuy      = []string{sdk + "/service/dynamodb", sdk + "/service/scheduler", "github.com/danielgtaylor/huma", "image"}
	notOutsideVPC = []string{"github.com/redis/go-redis"}
)

func TestLambdasLinkOnlyWhatTheyCall(t *testing.T) {
	inVPC := templateFunctions(t)
	require.Contains(t, inVPC, "buy")
	for _, p := range listPackages(t) {
		name := functionOf(p.ImportPath)
		if p.ImportPath != module+"/functions/"+name+"/lambda" {
			continue
		}
		assert.Contains(t, inVPC, name, "the template has no such function")
		banned := neverLinked
		if name == "buy" {
			banned = slices.Concat(banned, notInBuy)
		}
		if !inVPC[name] {
			banned = slices.Concat(banned, notOutsideVPC)
		}
		linked := slices.DeleteFunc(p.Deps, func(dep string) bool { return !within(dep, banned...) })
		assert.Empty(t, linked, "%s links these", name)
		delete(inVPC, name)
	}
	assert.Empty(t, inVPC, "these have no functions/NAME/lambda")
}

// templateFunctions says of each function, by its directory's name, whether it runs in the VPC.
func templateFunctions(t *testing.T) map[string]bool {
	t.Helper()
	var template struct {
		Resources map[string]struct {
			Type       string               `yaml:"Type"`
			Properties map[string]yaml.Node `yaml:"Properties"`
		} `yaml:"Resources"`
	}
	require.NoError(t, yaml.Unmarshal(assets.Template, &template))
	inVPC := map[string]bool{}
	for id, resource := range template.Resources {
		if resource.Type == "AWS::Serverless::Function" {
			_, inVPC[strings.ToLower(strings.TrimSuffix(id, "Function"))] = resource.Properties["VpcConfig"]
		}
	}
	return inVPC
}
