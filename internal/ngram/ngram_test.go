package ngram

import (
	"slices"
	"testing"
)

func TestOrders(t *testing.T) {
	set := Of(16, 3, 1, 3)
	if set != 0x8005 || !slices.Equal(set.List(), []int{1, 3, 16}) {
		t.Errorf("got %#x, %v", set, set.List())
	}
	if Check(set.List()) != nil || Check([]int{0}) == nil || Check([]int{17}) == nil {
		t.Error("Check has the wrong limits")
	}
}
