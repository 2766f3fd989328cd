package templates

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

type operation struct {
	Security   []any
	Parameters []struct{ Name, In string }
}

// readOperations returns the API's operations by path and method.
func readOperations(t *testing.T) map[string]map[string]operation {
	t.Helper()
	var document struct {
		Paths map[string]map[string]operation
	}
	require.NoError(t, json.Unmarshal([]byte(readFile(t, "docs/openapi.json")), &document))
	require.NotEmpty(t, document.Paths)
	return document.Paths
}

type behaviour struct {
	PathPattern   string    `yaml:"PathPattern"`
	CachePolicy   yaml.Node `yaml:"CachePolicyId"`
	RequestPolicy yaml.Node `yaml:"OriginRequestPolicyId"`
	Methods       []string  `yaml:"AllowedMethods"`
	Cors          yaml.Node `yaml:"ResponseHeadersPolicyId"`
}

// behaviourOf chooses as CloudFront does: the first pattern that matches, where * also matches a slash.
func behaviourOf(t *testing.T, path string) behaviour {
	t.Helper()
	config := resources[struct {
		Config struct {
			Default behaviour   `yaml:"DefaultCacheBehavior"`
			Others  []behaviour `yaml:"CacheBehaviors"`
		} `yaml:"DistributionConfig"`
	}](t, readTemplate(t, "infra/edge.yaml"), "AWS::CloudFront::Distribution")["Distribution"].Config
	for _, other := range config.Others {
		if regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(other.PathPattern), `\*`, ".*") + "$").MatchString(path) {
			return other
		}
	}
	return config.Default
}

func (b behaviour) passesThrough() bool {
	return slices.Contains(scalars(b.CachePolicy), "CachingDisabled") && slices.Contains(scalars(b.RequestPolicy), "AllViewerExceptHostHeader")
}

func TestTheEdgeCachesPublicReadsAndNothingElse(t *testing.T) {
	for path, methods := range readOperations(t) {
		behaviour := behaviourOf(t, path)
		for method, operation := range methods {
			assert.Contains(t, behaviour.Methods, strings.ToUpper(method), path)
			if method != "get" || len(operation.Security) > 0 {
				assert.True(t, behaviour.passesThrough(), "%s %s is private", method, path)
			}
		}
		assert.Contains(t, scalars(behaviour.Cors), "Cors", path)
		assert.Contains(t, behaviour.Methods, "OPTIONS", path)
	}
	for _, path := range []string{"/api/time", "/auth/callback"} {
		assert.True(t, behaviourOf(t, path).passesThrough(), path)
	}
	for _, path := range []string{"/", "/admin", "/api/payment-settings", "/assets/1/app.js", "/api/sales", "/api/sales/{id}", "/api/products", "/api/products/{sku}"} {
		assert.Equal(t, "PublicCaching", behaviourOf(t, path).CachePolicy.Value, path)
	}
}

// CloudFront keeps no error on a behaviour with CachingDisabled, which the test above requires of every private route.
func TestAPublicReadsFailureIsCachedForASecond(t *testing.T) {
	config := resources[struct {
		Config struct {
			Errors []struct {
				Code    int `yaml:"ErrorCode"`
				Seconds int `yaml:"ErrorCachingMinTTL"`
			} `yaml:"CustomErrorResponses"`
		} `yaml:"DistributionConfig"`
	}](t, readTemplate(t, "infra/edge.yaml"), "AWS::CloudFront::Distribution")["Distribution"].Config
	seconds := map[int]int{}
	for _, response := range config.Errors {
		seconds[response.Code] = response.Seconds
	}
	assert.Equal(t, map[int]int{404: 0, 414: 0, 500: 1, 501: 1, 502: 1, 503: 1, 504: 1}, seconds)

	api := resources[struct {
		Responses map[string]yaml.Node `yaml:"GatewayResponses"`
	}](t, readTemplate(t, "template.yaml"), "AWS::Serverless::Api")["Api"]
	require.Contains(t, api.Responses, "DEFAULT_5XX")
	assert.NotContains(t, scalars(api.Responses["DEFAULT_5XX"]), "Cache-Control", "no-store would keep CloudFront from merging requests")
}

func TestPreflightsAllowEveryHeaderThatABrowserSends(t *testing.T) {
	lists := regexp.MustCompile(`(?im)^.*allow-?headers.*$`).FindAllString(readFile(t, "infra/edge.yaml"), -1)
	require.Len(t, lists, 2, "the policy's and the function's")
	headers := []string{"Authorization", "Content-Type"}
	for _, methods := range readOperations(t) {
		for _, operation := range methods {
			for _, parameter := range operation.Parameters {
				if parameter.In == "header" && parameter.Name != "Stripe-Signature" {
					headers = append(headers, parameter.Name)
				}
			}
		}
	}
	for _, header := range headers {
		assert.Contains(t, lists[0], header)
		assert.Contains(t, lists[1], header)
	}
}
