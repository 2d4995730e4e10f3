// Carlo teaches Monte Carlo methods in the terminal.
package main

func main() {}
