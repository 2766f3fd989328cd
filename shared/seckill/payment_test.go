package seckill_test

import (
	"encoding/json"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"seckill/shared/seckill"
)

func unpaidOrder() seckill.Order {
	return seckill.Order{Quantity: 1, Amount: 100, Currency: "USD", Status: seckill.StatusPendingPayment, PayBy: opening.Add(time.Minute), Version: 1}
}

func startPayment(order seckill.Order, id string, method seckill.Method, now time.Time) (seckill.Order, error) {
	checkout := seckill.Session{ID: "cs_" + id, URL: "https://checkout.example"}
	return order.StartPayment(seckill.PaymentStart{ID: id, Method: method, Offered: []seckill.Method{method}, Checkout: checkout}, now)
}

func paidSession(id string, amount int64) seckill.Session {
	return seckill.Session{ID: id, Status: seckill.PaymentSucceeded, Amount: amount, Currency: "USD"}
}

func TestAnyStepsLeaveEveryPaymentAsGoodsOrARefund(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		order, now := unpaidOrder(), opening
		for step := range 25 {
			id, session := strconv.Itoa(step), rapid.SampledFrom([]string{"cs_1", "cs_2"}).Draw(t, "session")
			now = now.Add(rapid.SampledFrom([]time.Duration{0, 0, 0, time.Second, 10 * time.Minute}).Draw(t, "wait"))
			before, err := json.Marshal(order)
			require.NoError(t, err)
			next := order
			switch rapid.IntRange(0, 9).Draw(t, "step") {
			case 0:
				next, err = startPayment(order, id, seckill.MethodBalance, now)
			case 1:
				next, err = startPayment(order, id, seckill.MethodStripe, now)
			case 2:
				next, err = order.RecordReceipt(id, seckill.Receipt{Reference: id, Amount: 100}, now)
			case 3:
				paid := paidSession(session, rapid.SampledFrom([]int64{100, 100, 99}).Draw(t, "paid"))
				next = order.ApplySession(paid, now)
				require.Equal(t, next, next.ApplySession(paid, now))
			case 4:
				next = order.ApplySession(seckill.Session{ID: session, Status: seckill.PaymentExpired}, now)
			case 5:
				next, err = order.Cancel(now)
			case 6:
				next = order.ExpireDespiteSession(now)
			case 7:
				next, err = order.Refund(id, seckill.RefundRequest{Amount: rapid.Ptr(rapid.Int64Range(-1, 101), true).Draw(t, "amount")}, now)
			case 8:
				next = order.ClaimFollowUp(now)
			default:
				if pending := order.PendingRefunds(); len(pending) > 0 {
					next = order.ApplyRefunds(pending[0].PaymentID, []seckill.RefundReport{{ID: pending[0].ID, Status: seckill.RefundSucceeded}}, now)
				}
			}
			untouched, _ := json.Marshal(order)
			require.Equal(t, before, untouched, "a step wrote to the order that it started from")
			if err != nil {
				require.NotEmpty(t, seckill.CodeOf(err))
				continue
			}
			if next.Version != order.Version+1 {
				require.Equal(t, order, next)
			}
			require.Empty(t, next.MoneyProblems())
			require.False(t, next.Live() && !order.Live())
			require.Equal(t, next.AwaitsProvider() || next.Status == seckill.StatusPendingPayment, !next.DueAt().IsZero())
			order = next
		}
	})
}

func TestAnOpenSessionHoldsAnOrderForTheGraceAndNoLonger(t *testing.T) {
	order, err := startPayment(unpaidOrder(), "p", seckill.MethodStripe, opening)
	require.NoError(t, err)
	end := order.PayBy.Add(15 * time.Minute)
	for order.DueAt().Before(end) {
		due := order.DueAt()
		order = order.ExpireDespiteSession(due).ClaimFollowUp(due)
		require.Equal(t, seckill.StatusPendingPayment, order.Status)
		require.WithinRange(t, order.DueAt(), due.Add(1), due.Add(time.Minute))
	}
	assert.Equal(t, end, order.DueAt())
	assert.Equal(t, order, order.Expire(end), "the provider is asked first")
	assert.Equal(t, seckill.StatusExpired, order.ExpireDespiteSession(end).Status)
}

func TestASurplusPaymentCanBeRefundedAgainByItself(t *testing.T) {
	order := unpaidOrder().ApplySession(paidSession("first", 100), opening).ApplySession(paidSession("second", 100), opening)
	surplus := order.Refunds[0]
	order = order.ApplyRefunds(surplus.PaymentID, []seckill.RefundReport{{ID: surplus.ID, Status: seckill.RefundFailed, Failures: 1}}, opening)
	assert.Len(t, order.MoneyProblems(), 1)
	_, err := order.Refund("again", seckill.RefundRequest{PaymentID: "nonsense"}, opening)
	require.ErrorContains(t, err, "paymentId")
	order, err = order.Refund("again", seckill.RefundRequest{PaymentID: surplus.PaymentID}, opening)
	require.NoError(t, err)
	require.Len(t, order.PendingRefunds(), 1)
	assert.Equal(t, surplus.PaymentID, order.PendingRefunds()[0].PaymentID)
	assert.Empty(t, order.MoneyProblems())
}

func TestAnOrderHasABoundedNumberOfRefunds(t *testing.T) {
	order, err := startPayment(unpaidOrder(), "p", seckill.MethodBalance, opening)
	for i := 0; err == nil; i++ {
		order, err = order.Refund(strconv.Itoa(i), seckill.RefundRequest{Amount: new(int64(1))}, opening)
	}
	require.ErrorContains(t, err, "50 refunds")
	order, err = order.Refund("rest", seckill.RefundRequest{}, opening)
	require.NoError(t, err)
	assert.Equal(t, seckill.StatusRefunded, order.Status)
}

func TestABalanceStaysWithinItsBounds(t *testing.T) {
	account := seckill.Account{Balance: seckill.MaxBalance, Currency: "USD"}
	for code, entry := range map[seckill.Code]seckill.Entry{
		seckill.CodeInvalid:           {Kind: seckill.EntryCredit, Amount: 1, Currency: "USD"},
		seckill.CodeInsufficientFunds: {Kind: seckill.EntryPayment, Amount: -seckill.MaxBalance - 1, Currency: "USD"},
		seckill.CodeWrongState:        {Kind: seckill.EntryPayment, Amount: -1, Currency: "EUR"},
		"":                            {Kind: seckill.EntryRefund, Amount: 1, Currency: "USD"},
	} {
		_, _, err := account.Post(entry)
		assert.Equal(t, code, seckill.CodeOf(err))
	}
}
