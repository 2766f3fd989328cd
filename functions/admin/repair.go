package admin

import (
	"context"

	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/repair"
	"seckill/shared/seckill"
)

func (f *function) repairRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "warmSale", Route: "POST /api/admin/sales/{id}/warm", Access: rest.Admin, Summary: "Load or repair a sale at the gate",
		Details: "Safe at any moment. Creating a sale and reconcile do it too.",
	}, f.repairSale)
	rest.Route(api, rest.Operation{ID: "auditSale", Route: "GET /api/admin/sales/{id}/audit", Access: rest.Admin, Summary: "Add up a sale's orders and compare"}, f.audit)
	rest.Route(api, rest.Operation{ID: "reconcile", Route: "POST /api/admin/reconcile", Access: rest.Admin, Summary: "Reconcile now"}, f.reconcile)
	rest.Route(api, rest.Operation{ID: "listReports", Route: "GET /api/admin/reconcile", Access: rest.Admin, Summary: "List the last week's reconcile reports, newest first"}, f.listReports)
}

// Resumable is embedded in the input of work that may take more than one call.
type Resumable struct {
	Cursor string `query:"cursor" maxLength:"1024" doc:"The nextCursor of the call before."`
}

type saleWorkInput struct {
	ID string `path:"id"`
	Resumable
}

func (f *function) repairSale(ctx context.Context, in *saleWorkInput) (repair.Progress, error) {
	sale, err := f.findSale(ctx, in.ID)
	if err != nil {
		return repair.Progress{}, err
	}
	return f.repairer.Repair(ctx, sale, in.Cursor, f.deadline())
}

func (f *function) audit(ctx context.Context, in *saleWorkInput) (repair.Audit, error) {
	sale, err := f.findSale(ctx, in.ID)
	if err != nil {
		return repair.Audit{}, err
	}
	return f.repairer.Audit(ctx, sale, in.Cursor, f.deadline())
}

func (f *function) reconcile(ctx context.Context, in *struct{ Resumable }) (seckill.Report, error) {
	return f.reconciler.Run(ctx, in.Cursor, f.deadline())
}

func (f *function) listReports(ctx context.Context, in *struct{ seckill.PageRequest }) (seckill.Page[seckill.Report], error) {
	return f.reconciler.Reports(ctx, in.PageRequest)
}
