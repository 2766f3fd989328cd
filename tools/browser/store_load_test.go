//go:build browser

package browser

import (
	"net/http"
	"testing"
)

func TestStoreSaysThatItFailedToLoadAndTriesAgain(t *testing.T) {
	s := startStore(t)
	s.CreateSale(fields{"name": "Trail runner"})
	page := Open(t, s.site, Device{Width: 360})
	page.AllowFailedLoads()
	restore := page.LoseAnswers(http.MethodGet, "*/shop/main.*", 0)
	page.Go("/")
	page.WaitText("This page could not be loaded")
	page.Wait("button", "Reload 刷新")
	page.Screenshot("store-load-failed")

	restore()
	page.Wait("heading", "Trail runner")
	page.Until(`getComputedStyle(document.body).margin === "0px"`)
	page.Until(`!document.body.innerText.includes("could not be loaded")`)
}
