package localstack

import (
	"maps"

	"seckill/functions/admin"
	"seckill/functions/admit"
	"seckill/functions/apply"
	"seckill/functions/buy"
	"seckill/functions/expire"
	"seckill/functions/index"
	"seckill/functions/notify"
	"seckill/functions/orders"
	"seckill/functions/place"
	"seckill/functions/reconcile"
	"seckill/functions/shop"
	"seckill/functions/web"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
)

// registry holds the code of each function in template.yaml, by logical id.
var registry = map[string]Code{
	"AdminFunction":     API(admin.New),
	"AdmitFunction":     API(admit.New),
	"ApplyFunction":     Queue(apply.New),
	"BuyFunction":       API(buy.New),
	"ExpireFunction":    Queue(expire.New),
	"IndexFunction":     Stream(index.New),
	"NotifyFunction":    Queue(notify.New),
	"OrdersFunction":    API(orders.New),
	"PlaceFunction":     Queue(place.New),
	"ReconcileFunction": Scheduled(reconcile.New),
	"ShopFunction":      API(shop.New),
	"WebFunction":       API(web.New),
}

// WrapWeb returns the functions' code, for Options.Code, with something around the web function.
func WrapWeb(wrap func(httpapi.Handler) httpapi.Handler) map[string]Code {
	code := Registry()
	code["WebFunction"] = API(func(host *platform.Host) (httpapi.Handler, error) {
		handle, err := web.New(host)
		return wrap(handle), err
	})
	return code
}

// Registry returns the functions' code, for Options.Code.
func Registry() map[string]Code {
	return maps.Clone(registry)
}
