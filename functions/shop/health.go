package shop

import "context"

type health struct {
	OK bool `json:"ok"`
}

func (f *function) getHealth(ctx context.Context, _ *struct{}) (health, error) {
	if err := f.gate.Ping(ctx); err != nil {
		return health{}, err
	}
	return health{OK: true}, f.ledger.Ping(ctx)
}
