package main

import (
	"context"
	"time"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
	"seckill/tools/bench/rig"
)

// openLine creates a sale whose entries are still open.
func openLine(ctx context.Context, s *shop) (err error) {
	s.sale, err = s.OpenSale(ctx, 100, rig.Fields{"admission": seckill.AdmissionQueue, "startsAt": time.Now().Add(20 * time.Minute)})
	return err
}

func join(ctx context.Context, s *shop) error {
	s.joined = true
	return rig.Crowd(ctx, s.size, func(ctx context.Context, i int) error {
		return s.Buyer(i).Post(ctx, "/api/sales/"+s.sale+"/passes", nil, nil)
	})
}

func haveJoined(ctx context.Context, s *shop) error {
	if s.joined {
		return nil
	}
	return join(ctx, s)
}

// askPlaces first closes the entries: until the draw nobody has a place to count.
func askPlaces(ctx context.Context, s *shop) error {
	s.Skip(20 * time.Minute)
	return rig.Crowd(ctx, s.size, func(ctx context.Context, i int) error {
		return s.Buyer(i).Get(ctx, "/api/sales/"+s.sale+"/place", nil)
	})
}

func listLine(ctx context.Context, s *shop) error {
	return s.list(ctx, "/api/admin/sales/"+s.sale+"/line?", s.size)
}

func listSuspects(ctx context.Context, s *shop) error {
	var page struct{ Entrants int }
	err := s.Admin.Get(ctx, "/api/admin/sales/"+s.sale+"/suspects", &page)
	return expect("entrants", s.size, page.Entrants, err)
}

// challenges has each buyer guess, since no program should be able to read the pictures.
// A wrong answer is judged and recorded as a right one is.
func challenges(kind string) *job {
	return &job{
		name: kind, about: "N challenges of this kind, each posed and judged",
		prepare: func(ctx context.Context, s *shop) (err error) {
			s.sale, err = s.OpenSale(ctx, 100, rig.Fields{"challenge": kind})
			return err
		},
		run: func(ctx context.Context, s *shop) error {
			return rig.Crowd(ctx, s.size, func(ctx context.Context, i int) error {
				var posed struct{ ID string }
				if err := s.Buyer(i).Post(ctx, "/api/sales/"+s.sale+"/challenges", nil, &posed); err != nil {
					return err
				}
				err := s.Buyer(i).Post(ctx, "/api/sales/"+s.sale+"/passes", rig.Fields{"challengeId": posed.ID, "answer": "1"}, nil)
				if apiclient.ProblemOf(err).Code == seckill.CodeWrongAnswer {
					return nil
				}
				return err
			})
		},
	}
}
