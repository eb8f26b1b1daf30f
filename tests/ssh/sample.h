// A key that ssh-keygen made for the tests, and a list that has it. For C and C++.
#pragma once

#define SAMPLE_SSH_KEY                                                       \
  "-----BEGIN OPENSSH PRIVATE KEY-----\n"                                    \
  "b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQAAAAAAAAABAAAAMwAAAAtzc2gtZW\n" \
  "QyNTUxOQAAACDKw2Ynet2/X3Ngdcu+nPOd9BTDgicge5ZHgIoRYBFDRQAAAIiBEtRLgRLU\n" \
  "SwAAAAtzc2gtZWQyNTUxOQAAACDKw2Ynet2/X3Ngdcu+nPOd9BTDgicge5ZHgIoRYBFDRQ\n" \
  "AAAECr4U9hJRJX/PjIoSiaDgmYDGQbuRwwQrcEW36DWGDU4crDZid63b9fc2B1y76c8530\n" \
  "FMOCJyB7lkeAihFgEUNFAAAAA2FuYQEC\n"                                       \
  "-----END OPENSSH PRIVATE KEY-----\n"

#define SAMPLE_SSH_LIST                                                                    \
  "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIMrDZid63b9fc2B1y76c8530FMOCJyB7lkeAihFgEUNF ana\n" \
  "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA9bpezyQwFZbfJlEmW7FJSgy1QCltsnP9Laso3oNqhf ben\n" \
  "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKFwGPEo5mytSXq5pZypY9+qTCviM7rz6onR/HQVTS6S cy\n"
