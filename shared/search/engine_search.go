package search

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/sony/gobreaker/v2"

	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

const (
	searchTimeout  = time.Second
	failuresToOpen = 2
	probeAfter     = 5 * time.Second
)

// Search answers a query. During an outage it fails at once, except for one try every few seconds.
func (e *Engine) Search(ctx context.Context, query Query) (seckill.Page[seckill.Product], error) {
	hits, err := e.breaker.Execute(func() ([]hit, error) {
		ctx, cancel := context.WithTimeout(ctx, searchTimeout)
		defer cancel()
		var reply struct {
			Hits struct {
				Hits []struct {
					Score  float64  `json:"_score"`
					Source document `json:"_source"`
				}
			}
		}
		err := e.call(ctx, http.MethodPost, "/"+e.alias+"/_search?allow_partial_search_results=false", &reply, query.body())
		hits := make([]hit, len(reply.Hits.Hits))
		for i, found := range reply.Hits.Hits {
			hits[i] = hit{rank: unscored(found.Source.Product), product: &found.Source.Product}
			hits[i].rank.Score = int32(found.Score)
		}
		return hits, err
	})
	return pageOf(hits, query.limit), err
}

func (q Query) body() object {
	ways := []object{scored(scoreSKU, "term", "skuTerm", q.sku)}
	if q.findsSKUPrefixes() {
		ways = append(ways, scored(scoreSKUPrefix, "prefix", "skuTerm", q.sku))
	}
	if len(q.requirements) > 0 {
		all := make([]object, len(q.requirements))
		for i, requirement := range q.requirements {
			all[i] = requirement.clause()
		}
		ways = append(ways, object{"bool": object{"must": all}})
	}
	visible := object{"listed": true}
	if q.unlistedToo {
		visible = object{"deleted": false}
	}
	body := object{
		"query": object{"bool": object{"must": best(ways), "filter": object{"term": visible}}},
		"sort":  []object{{"_score": "desc"}, {"nameChars": "asc"}, {"sku": "asc"}},
		"size":  q.limit + 1, "_source": "product", "track_total_hits": false,
	}
	if q.after != nil {
		// Unlike from and size, this has no window of 10,000.
		body["search_after"] = []any{q.after.Score, q.after.NameChars, q.after.SKU}
	}
	return body
}

func (r requirement) clause() object {
	ways := []object{scored(scoreName, "terms", "name", r.terms), scored(scoreText, "terms", "text", r.terms)}
	if r.word {
		ways = append(ways, scored(scoreNamePrefix, "prefix", "name", r.terms[0]), scored(scoreTextPrefix, "prefix", "text", r.terms[0]))
	}
	if len(r.forms) > 0 {
		ways = append(ways, scored(scoreNamePrefix, "terms", "name", r.forms), scored(scoreTextPrefix, "terms", "text", r.forms))
	}
	if r.typo {
		near := object{"value": r.terms[0], "fuzziness": 1, "transpositions": true, "rewrite": "constant_score"}
		ways = append(ways, scored(scoreNameTypo, "fuzzy", "name", near), scored(scoreTextTypo, "fuzzy", "text", near))
	}
	return best(ways)
}

func scored(score int, kind, field string, value any) object {
	return object{"constant_score": object{"boost": score, "filter": object{kind: object{field: value}}}}
}

func best(ways []object) object { return object{"dis_max": object{"queries": ways}} }

func newBreaker(log telemetry.Log) *gobreaker.CircuitBreaker[[]hit] {
	return gobreaker.NewCircuitBreaker[[]hit](gobreaker.Settings{
		Timeout:     probeAfter,
		ReadyToTrip: func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= failuresToOpen },
		IsSuccessful: func(err error) bool {
			// Neither an index that is still to be built nor one caller's query is an outage.
			refused, ok := errors.AsType[*statusError](err)
			return err == nil || ok && (refused.status == http.StatusNotFound || refused.status == http.StatusBadRequest)
		},
		OnStateChange: func(_ string, _, to gobreaker.State) {
			if to == gobreaker.StateClosed {
				log.Info(context.Background(), "OpenSearch is back")
			}
		},
	})
}

// Skipped reports whether a search failed without trying, or only because there is no index yet.
func Skipped(err error) bool { return errors.Is(err, gobreaker.ErrOpenState) || NoIndex(err) }
