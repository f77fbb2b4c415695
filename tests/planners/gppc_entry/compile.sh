#!/usr/bin/env bash
c++ -std=c++17 -Wall -Wextra -Werror ./*.cpp -o run
