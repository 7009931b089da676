package main

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hdlang/hdlang/profile"
)

// A value parses a flag's text into its variable. The flag's help states its default.
type value func(text string) error

func anyText(v *string) value {
	return func(text string) error {
		*v = text
		return nil
	}
}

func textValue(v encoding.TextUnmarshaler) value {
	return func(text string) error { return v.UnmarshalText([]byte(text)) }
}

// fileName refuses an empty name, so that an unset shell variable does not stand for the default.
func fileName(v *string) value {
	return func(path string) error {
		if path == "" {
			return errors.New("want a file's name")
		}
		*v = path
		return nil
	}
}

func boolean(v *bool) value {
	return func(text string) (err error) {
		*v, err = strconv.ParseBool(text)
		if err != nil {
			return errors.New("want true or false")
		}
		return nil
	}
}

func optionalBool(v **bool) value {
	return func(text string) error {
		*v = new(bool)
		return boolean(*v)(text)
	}
}

func seed(v *uint64) value {
	return func(text string) (err error) {
		*v, err = strconv.ParseUint(text, 0, 64)
		if err != nil {
			return errors.New("want a whole number, at least 0")
		}
		return nil
	}
}

func epochs(v *int) value {
	return func(text string) error {
		err := atLeast(v, 0)(text)
		if *v == 0 {
			*v = profile.NoRefinement
		}
		return err
	}
}

func between(v *int, least, most int) value {
	return func(text string) (err error) {
		*v, err = strconv.Atoi(strings.TrimSpace(text))
		if err == nil && *v >= least && *v <= most {
			return nil
		}
		if most == math.MaxInt {
			return fmt.Errorf("want a whole number, at least %d", least)
		}
		return fmt.Errorf("want a whole number from %d to %d", least, most)
	}
}

func atLeast(v *int, least int) value { return between(v, least, math.MaxInt) }

func proportion(v *float64) value {
	return func(text string) (err error) {
		*v, err = strconv.ParseFloat(text, 64)
		if err == nil && *v > 0 && *v <= 1 {
			return nil
		}
		return errors.New("want a number above 0, and up to 1")
	}
}

// list parses each item of a comma-separated list. The flag may be repeated.
func list(item value) value {
	return func(text string) error {
		for part := range strings.SplitSeq(text, ",") {
			if err := item(strings.TrimSpace(part)); err != nil {
				return err
			}
		}
		return nil
	}
}

func labelList(v *[]string) value {
	return list(func(label string) error {
		if label == "" {
			return errors.New("want labels, as in en,de")
		}
		*v = append(*v, label)
		return nil
	})
}

func weights(v *map[string]float64) value {
	return list(func(pair string) error {
		i := strings.LastIndexByte(pair, '=')
		weight, err := strconv.ParseFloat(pair[i+1:], 64)
		if i < 1 || err != nil || !(weight > 0) || math.IsInf(weight, 0) {
			return errors.New("want labels with weights above 0, as in en=2,de=0.5")
		}
		if *v == nil {
			*v = map[string]float64{}
		}
		(*v)[pair[:i]] = weight
		return nil
	})
}

// priors parses weights, among which may be the word flat.
func priors(flat *bool, v *map[string]float64) value {
	return list(func(item string) error {
		if item == "flat" {
			*flat = true
			return nil
		}
		return weights(v)(item)
	})
}

// orders parses n-gram orders and ranges of them, as in 1-3,5.
func orders(v *[]int) value {
	return list(func(item string) error {
		const most = 64 // the trainer has the real limit; this one bounds the list
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		var first, last int
		if between(&first, 1, most)(from) != nil || between(&last, first, most)(to) != nil {
			return errors.New("want orders, as in 2,3 or 1-5")
		}
		for n := first; n <= last; n++ {
			*v = append(*v, n)
		}
		return nil
	})
}

var sizeUnits = map[string]float64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30}

func byteSize(v *int) value {
	return func(text string) error {
		text = strings.TrimSuffix(strings.ToLower(text), "b")
		number := strings.TrimRight(text, "kmgi")
		n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		n = math.Round(n * sizeUnits[text[len(number):]])
		if err != nil || !(n >= 1) {
			return errors.New("want a size, as in 900kB or 12MB")
		}
		*v = int(min(n, math.MaxInt32))
		return nil
	}
}
