module sign_and_verify

go 1.19
