<View>
  <Style>.htx-text { white-space: pre-wrap; direction: rtl; text-align: right; font-size: 1.5em; line-height: 2; }</Style>
  <Header value="Mark every name. Leave out titles, # and attached و ب ل ف ك." size="5"/>
  <Labels name="label" toName="text">
    <Label value="PER" hotkey="1" background="#d9480f" hint="People, by any part of their name or a nickname"/>
    <Label value="LOC" hotkey="2" background="#2b8a3e" hint="Countries, towns, regions, streets and buildings"/>
    <Label value="ORG" hotkey="3" background="#1864ab" hint="Companies, clubs, parties, ministries and outlets"/>
  </Labels>
  <Text name="text" value="$text" granularity="symbol" saveTextResult="yes"/>
</View>
