"""Pure rules that vet what either engine perceived."""
