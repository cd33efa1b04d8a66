//go:build slow

package tests

import "testing"

func TestAnEventCostsNoMoreAmongAThousandAgentsAndAHundredTabs(t *testing.T) { testLoad(t, 100, 10) }
