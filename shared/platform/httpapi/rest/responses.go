package rest

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// AlsoAnswers describes a second status of success for a POST route, with the body of its 200.
func (a *API) AlsoAnswers(route string, status int) {
	responses := a.OpenAPI().Paths[strings.TrimPrefix(route, "POST ")].Post.Responses
	responses[strconv.Itoa(status)] = &huma.Response{Description: http.StatusText(status), Content: responses["200"].Content}
}

// Answers describes the 200 of a GET route as text of another media type than JSON.
func (a *API) Answers(route, mediaType string) {
	response := a.OpenAPI().Paths[strings.TrimPrefix(route, "GET ")].Get.Responses["200"]
	response.Content = map[string]*huma.MediaType{mediaType: {Schema: &huma.Schema{Type: huma.TypeString}}}
}
