package vec

import "math"

// eˣ = 2ᵏ·eʳ with |r| ≤ ½ log 2. There eʳ = (E + O)/(E − O) to 2·10⁻¹⁹, the
// (6, 6) Padé approximant, whose even and odd parts are
//
//	E = r⁶ + expE4·r⁴ + expE2·r² + expE0,  O = expO5·r⁵ + expO3·r³ + expO1·r.
const (
	expE0, expE2, expE4 = 665280, 75600, 840
	expO1, expO3, expO5 = 332640, 10080, 42

	// ln2Hi is short, so that its product with k is exact.
	ln2Hi = 0x1.62e42feep-1
	ln2Lo = math.Ln2 - ln2Hi

	expNormal = 708  // eˣ is a normal number for |x| up to here
	expZero   = -746 // and rounds to 0 below here
	expInf    = 710  // and overflows above here
)

// Exp sets dst to eˣ.
func Exp(dst, x []float64) {
	x = x[:len(dst)]
	if vectorised {
		apply(exponential, dst, x)
		return
	}
	for i, v := range x {
		switch {
		case v >= -expNormal && v <= expNormal:
			rounded := v*math.Log2E + rounder
			k := rounded - rounder
			r := v - k*ln2Hi - k*ln2Lo
			z := r * r
			even := (z+expE4)*(z*z) + (expE2*z + expE0)
			odd := ((expO5*z+expO3)*z + expO1) * r
			half := 0.5 + odd/(even-odd)
			dst[i] = math.Float64frombits(math.Float64bits(half) + (math.Float64bits(rounded)+1)<<fractionBits)
		case v < expZero:
			dst[i] = 0
		default:
			root := math.Exp(v / 2) // math.Exp overflows a little early on some CPUs
			dst[i] = root * root
		}
	}
}

// log x = k·log 2 + log(1 + f) with 1 + f in [√½, √2). With s = f/(2 + f),
//
//	log(1 + f) = 2·atanh s = f − s·(f − log1·s² − log2·s⁴ − … − log7·s¹⁴),
//
// to 2⁻⁵⁸ with the minimax coefficients of Sun's fdlibm.
const (
	log1 = 6.666666666666735130e-01
	log2 = 3.999999999940941908e-01
	log3 = 2.857142874366239149e-01
	log4 = 2.222219843214978396e-01
	log5 = 1.818357216161805012e-01
	log6 = 1.531383769920937332e-01
	log7 = 1.479819860511658591e-01

	rootHalfBits = 0x3fe6a09e667f3bcd

	// Multiplying by 2^subnormalShift makes a subnormal number normal.
	subnormalShift = 54
)

// Log sets dst to log x.
func Log(dst, x []float64) {
	x = x[:len(dst)]
	if vectorised {
		apply(logarithm, dst, x)
		return
	}
	for i, v := range x {
		bias := int64(exponentBias)
		switch {
		case v >= minNormal && v <= math.MaxFloat64:
		case v == 0:
			dst[i] = math.Inf(-1)
			continue
		case v < 0:
			dst[i] = math.NaN()
			continue
		case v < minNormal:
			v, bias = v*(1<<subnormalShift), bias+subnormalShift
		default:
			dst[i] = v
			continue
		}
		b := math.Float64bits(v) + (oneBits - rootHalfBits)
		k := float64(int64(b>>fractionBits) - bias)
		m := math.Float64frombits(b&fractionMask + rootHalfBits)
		f := m - 1
		s := f / (m + 1)
		z := s * s
		w := z * z
		series := z*(log1+w*(log3+w*(log5+w*log7))) + w*(log2+w*(log4+w*log6))
		dst[i] = k*math.Ln2 + (f - s*(f-series))
	}
}

// function names an elementary function to the vector path. A func value
// would make every slice passed to it escape to the heap.
type function int

const (
	exponential function = iota
	logarithm
	sine
	cosine
	tangent
)
