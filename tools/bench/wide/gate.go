package main

import (
	"context"
	"fmt"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
	"seckill/tools/bench/rig"
)

const winners = 1000

func sellOut(ctx context.Context, s *shop) error { return s.sell(ctx, winners) }

func lose(ctx context.Context, s *shop) error {
	return rig.Crowd(ctx, s.size, func(ctx context.Context, i int) error { return s.Buyer(winners+i).Lose(ctx, s.sale) })
}

func leftByLosers(usual, large cost) string {
	return fmt.Sprintf("Each further loser leaves %.2f bytes in Redis.", bytesForEach(usual, large))
}

// rebuild leaves it to a buyer's request to find the loss.
func rebuild(ctx context.Context, s *shop) error {
	if err := s.Valkey.Client.FlushAll(ctx).Err(); err != nil {
		return err
	}
	return rig.Await(ctx, "the gate to open", func() (bool, error) {
		err := s.Buyer(s.size).Lose(ctx, s.sale)
		if apiclient.ProblemOf(err).Code == seckill.CodeUnavailable {
			return false, nil
		}
		return true, err
	})
}

func bytesForOrder(usual, large cost) string {
	return fmt.Sprintf("The gate keeps %.0f bytes for each further order.", bytesForEach(usual, large))
}

func bytesForEach(usual, large cost) float64 {
	return float64(large.redisBytes-usual.redisBytes) / float64(large.size-usual.size)
}
