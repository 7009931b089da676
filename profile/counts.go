package profile

import (
	"math"
	"slices"

	"github.com/hdlang/hdlang/hdc"
	"github.com/hdlang/hdlang/internal/simd"
)

// A countLearner makes naive Bayes profiles. What a label lacks of a row is the
// logarithm of how much rarer the row is in its text than where it is commonest.
type countLearner struct {
	*job
	selected [][]bool    // by table and row; nil for all
	lacks    [][][]int16 // by table, column and row, in units of fullLack
}

// fullLack is the counter of a row that every plane lacks.
const fullLack = 1 << 13

func newCountLearner(j *job) *countLearner {
	c := &countLearner{job: j, selected: make([][]bool, len(j.model.tables)), lacks: make([][][]int16, len(j.model.tables))}
	for i, t := range j.model.tables {
		for range t.labels {
			c.lacks[i] = append(c.lacks[i], make([]int16, t.dim()))
		}
	}
	j.total = 2 * len(j.classes)
	if j.options.Epochs > 0 {
		j.total = len(j.classes) * (1 + j.options.Epochs)
	}
	return c
}

func (c *countLearner) learn() {
	c.count(false)
	for i := range c.model.tables {
		if c.options.Epochs > 0 {
			newRefiner(c.job, &c.model.tables[i], c.lacks[i], c.selected[i]).run()
		}
	}
}

func (c *countLearner) finish() {
	if c.options.Epochs <= 0 {
		c.count(true)
	}
	c.applyPriors()
}

// logUnit is the counters' unit while they hold logarithms of frequencies.
const logUnit = 1024

func (c *countLearner) count(all bool) {
	for i := range c.model.tables {
		t, lacks := &c.model.tables[i], c.lacks[i]
		spare := make(chan *rowCounts, c.threads())
		for range min(c.threads(), len(t.labels)) {
			spare <- &rowCounts{make([]uint64, t.dim()), make([]uint64, t.dim())}
		}
		c.parallel(len(t.labels), func(s *scratch, column int) {
			counts := <-spare
			c.gather(s, counts, t.labels[column], all)
			counts.logFrequencies(lacks[column])
			spare <- counts
			c.advance(1)
		})
		c.selected[i] = c.selectCounted(lacks)
		c.quantise(t, lacks, c.selected[i])
	}
}

// rowCounts are one label's counts, from its texts and from its word list.
type rowCounts struct{ text, list []uint64 }

func (c *countLearner) gather(s *scratch, counts *rowCounts, label int32, all bool) {
	class, dim := c.classes[label], len(counts.text)
	add := func(rows []uint64, text string, weight uint64) {
		c.eachCodes(s, &c.model.encoder, text, anyScript, func(codes []hdc.Code) {
			for _, code := range codes {
				rows[hdc.SparseBit(code, dim)] += weight
			}
		})
	}
	clear(counts.text)
	clear(counts.list)
	if class.tally != nil {
		shift := class.tally.shift()
		for slot, n := range class.tally.counts() {
			counts.text[hdc.SparseBit(slot<<shift, dim)] += n
		}
	}
	for _, l := range c.lines(label, all) {
		add(counts.text, l.text, uint64(l.times))
	}
	for _, e := range class.words.entries {
		add(counts.list, class.words.word(e), uint64(math.Ceil(float64(e.weight/class.words.entries[0].weight)*(1<<30))))
	}
}

// logFrequencies sets dst to each row's smoothed frequency per million, in logUnit bits.
func (r *rowCounts) logFrequencies(dst []int16) {
	var text, list float64
	for row := range dst {
		text += float64(r.text[row])
		list += float64(r.list[row])
	}
	textShare := 0.5
	if list == 0 {
		textShare = 1
	}
	perText, perList := 1e6*textShare/max(text, 1), 1e6*(1-textShare)/max(list, 1)
	const smooth = 0.3
	for row := range dst {
		dst[row] = int16(logUnit * simd.Log2(float32(float64(int64(r.text[row]))*perText+float64(int64(r.list[row]))*perList+smooth)))
	}
}

// quantise turns logarithms of frequencies into lacks, and rounds those to the planes.
func (c *countLearner) quantise(t *table, lacks [][]int16, selected []bool) {
	const span = 9 * logUnit // a row this much rarer is wholly lacking
	// A row that is rare everywhere is lacking everywhere, which marks gibberish.
	const floor = 3 * logUnit
	const block = 1024
	c.parallel((t.dim()+block-1)/block, func(_ *scratch, i int) {
		start, end := i*block, min((i+1)*block, t.dim())
		highest := slices.Repeat([]int16{floor}, end-start)
		for _, logs := range lacks {
			for k, x := range logs[start:end] {
				highest[k] = max(highest[k], x)
			}
		}
		for column, logs := range lacks {
			for row := start; row < end; row++ {
				logs[row] = int16(min(int32(highest[row-start])-int32(logs[row]), span) * fullLack / span)
				if selected != nil && !selected[row] {
					logs[row] = 0
				}
				t.sparse.SetWeight(column, row, level(logs[row], row, c.model.Planes))
			}
		}
	})
}

// level rounds a counter to the planes. Each row rounds at its own point, so
// that over a text's rows the errors cancel.
func level(counter int16, row int, planes uint8) uint8 {
	top := int32(1)<<planes - 1
	dither := int32(uint32(row) * 0x9E3779B1 >> 19)
	return uint8(min(max(int32(counter)*top+dither, 0)/fullLack, top))
}

// selectCounted returns the rows that Options.Select keeps, or nil for all.
func (c *countLearner) selectCounted(logs [][]int16) []bool {
	even := slices.Repeat([]float64{1 / float64(len(logs))}, len(logs))
	return selectRows(c.options.Select, len(logs[0]), even, func(row, column int) float64 {
		return float64(simd.Exp2(float32(logs[column][row]) / logUnit))
	})
}
