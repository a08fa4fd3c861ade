# Chooses the cartridge's functions that stay in flash when RAM has no room for all, and prints them for the linker.
# It reads `nm --print-size --radix=d` of a link with all the RAM that it wants, and its argument is the RAM that there is.
# The largest functions go first, since small ones are called more often for each of their bytes.
sort -r -k 2 | awk -v ram_end=$((0x20000000 + $1)) '
  # The linker rounds the code up to a page, and a call from RAM to flash needs a veneer.
  BEGIN { PAGE = 256; VENEER = 16 }
  $NF == "bss_end" { excess = $1 - ram_end }
  $4 ~ /^w2c_cart_/ { names[++count] = $4; sizes[count] = $2 }
  END {
    if (excess > 0) excess += PAGE
    for (i = 1; i <= count && excess > 0; i++) {
      print "*(.text*." names[i] ")"
      excess -= sizes[i] - VENEER
    }
  }'
