// Carlo teaches Monte Carlo methods and approximate Bayesian inference in the terminal.
package main

import (
	"os"

	"carlo/ui/cli"
)

func main() { os.Exit(cli.Main()) }
