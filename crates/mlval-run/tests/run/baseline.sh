# A `command` model that ignores the features: the weighted mean, or the classes' weighted shares.
grep -q '"regression"' "$1/job.json" && numeric=1
awk -F, -v numeric="$numeric" '
  NR == 1 { weighted = ($2 == "weight"); next }
  NR == FNR { w = weighted ? $2 : 1; total += w; sum += w * $1; of[$1] += w; next }
  FNR == 1 && numeric { print "prediction"; row = sprintf("%.17g", sum / total); next }
  FNR == 1 {
    for (class in of) {
      header = header comma "p" class; row = row comma sprintf("%.17g", of[class] / total); comma = ","
    }
    print header; next
  }
  { print row }
' "$1/train_y.csv" "$1/test_x.csv" > "$1/predictions.csv"
