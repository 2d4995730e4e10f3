package formula

func findLandmarks(*node) []float64 { return nil }
