title: Laplace approximation
preview: laplace/gamma
