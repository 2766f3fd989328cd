package search_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/search"
	"seckill/shared/seckill"
)

func entry(sku, name, description string) seckill.CatalogEntry {
	return seckill.CatalogEntry{Product: seckill.Product{SKU: sku, Name: name, Description: description, Listed: true, Version: 1}}
}

// find reads one product at a time, so that every search also tests the cursor.
func find(t *testing.T, plain *search.Plain, text string) string {
	t.Helper()
	var skus []string
	for page, more := (seckill.PageRequest{Limit: 1}), true; more; more = page.Cursor != "" {
		query, err := search.NewQuery(text, page, false)
		require.NoError(t, err)
		found := plain.Search(query)
		for _, product := range found.Items {
			skus = append(skus, product.SKU)
		}
		page.Cursor = found.NextCursor
	}
	return strings.Join(skus, " ")
}

func TestTextMatchesAsPeopleTypeIt(t *testing.T) {
	var plain search.Plain
	plain.Put(entry("X-1", "苹果 iPhone 15 手机", "ＵＳＢ－Ｃ"))
	plain.Put(entry("X-2", "机械手表", "Acme™ Café"))
	plain.Put(entry("X-3", "Ｃａｓｅ", "For an iPhone. 适合手机。ガラス"))
	plain.Put(entry("X-4", "Cases, ΟΔΟΣ", ""))
	for text, want := range map[string]string{
		"手机": "X-1 X-3", "机": "X-2 X-1 X-3", "苹果手机": "X-1", "手表机械": "X-2", "表手": "",
		"ｉＰｈｏｎｅ１５": "X-1", "15手机": "X-1", "iphone case": "X-3", "case": "X-3 X-4", "usb c": "X-1",
		"CAFE": "X-2", "cafe\u0301": "X-2", "acme": "X-2", "acmet": "", "οδος": "X-4", "ｶﾞﾗｽ": "X-3", "カラス": "",
		" x-2 ": "X-2", "x": "", "*": "",
	} {
		assert.Equal(t, want, find(t, &plain, text), text)
	}
}

func TestAWordIsFoundInItsOtherFormsAndSpellings(t *testing.T) {
	var plain search.Plain
	for sku, name := range map[string]string{
		"1": "Kettle", "2": "Żółty Straße Ørsted Đà Œuvre", "3": "Men’s T-Shirt", "4": "Mens Tshirts, XL", "5": "T Shirt for the summer",
		"6": "L'Oréal batteries", "7": "Rain\u00adcoat", "8": "A lamp", "9": "کتاب\u200cها",
	} {
		plain.Put(entry("sku"+sku, name, ""))
	}
	for text, want := range map[string]string{
		"kettles": "1", "ket\u200btle": "1", "\u202dsku1\u202c": "1", "zolty": "2", "żółty strasse orsted da oeuvre": "2",
		"mens tshirt": "3 4", "men's t-shirt": "3 4", "men’s t shirts": "3 4", "men": "3 4", "tshirt": "3 4 5", "t shirt": "3 5 4",
		"loreal battery": "6", "l’oreal": "6", "oreal": "6", "rain coats": "7", "raincoat": "7", "al": "", "kettles lamp": "",
		"کتابها": "9", "کتاب ها": "9",
	} {
		assert.Equal(t, want, strings.ReplaceAll(find(t, &plain, text), "sku", ""), text)
	}
}

func TestThePlainCopyKeepsTheLatestVersion(t *testing.T) {
	first := entry("a", "Lamp", "")
	deleted := first.Delete(first.UpdatedAt)
	var plain, direct search.Plain
	for _, change := range []seckill.CatalogEntry{first, deleted, first} {
		plain.Put(change)
	}
	direct.Put(deleted)
	assert.Empty(t, find(t, &plain, "lamp"))
	assert.Equal(t, direct.Bytes(), plain.Bytes())
}

func FuzzAProductIsFoundByItsName(f *testing.F) {
	for _, name := range []string{"Apple iPhone 15 手机", "㍿ ﷺ ½", strings.Repeat("ß", 90), "İstanbul", "a\xffb"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		text := "the " + name
		if _, err := search.NewQuery(text, seckill.PageRequest{}, false); err != nil {
			require.Equal(t, seckill.CodeInvalid, seckill.CodeOf(err))
			return
		}
		var plain search.Plain
		plain.Put(entry("a", text, ""))
		require.Equal(t, "a", find(t, &plain, text))
	})
}
