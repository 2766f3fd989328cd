package admin

import (
	"context"
	"net/http"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

func (f *function) blockRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "createBlock", Route: "POST /api/admin/blocks", Access: rest.Admin, Status: http.StatusCreated, Summary: "Block a buyer or a range of addresses",
		Details: "It is in force in every sale within 2 seconds, and replaces any block of the same buyer or range. 409 limit_reached past 5,000 blocks.",
	}, f.createBlock)
	rest.Route(api, rest.Operation{ID: "listBlocks", Route: "GET /api/admin/blocks", Access: rest.Admin, Summary: "List the blocks in force, by id"}, f.listBlocks)
	rest.RouteRaw(api, rest.Operation{
		ID: "deleteBlock", Route: "DELETE /api/admin/blocks/{id}", Access: rest.Admin, Summary: "Lift a block",
		Details: "No sale's autoBlock puts it back for a day.",
	}, f.deleteBlock)
}

func (f *function) createBlock(ctx context.Context, in *struct{ Body blocklist.BlockDraft }) (blocklist.Block, error) {
	return f.blocks.Block(ctx, in.Body)
}

func (f *function) listBlocks(ctx context.Context, in *struct{ seckill.PageRequest }) (seckill.Page[blocklist.Block], error) {
	return f.blocks.List(ctx, in.PageRequest)
}

func (f *function) deleteBlock(ctx context.Context, in *idInput) (*struct{}, error) {
	return &struct{}{}, f.blocks.Lift(ctx, seckill.CleanKeyword(in.ID))
}
