' Gives Excel the help for each function, from the add-in's own sheet.
Option Explicit

Private Const FIRST_HELP_ROW As Long = $first_help_row

Private WithEvents host As Application

' MacroOptions fails until a workbook is showing, which is not yet so while Excel starts.
Private Sub Workbook_Open()
    Set host = Application
    If Not ActiveWorkbook Is Nothing Then RegisterHelp
End Sub

Private Sub host_WorkbookActivate(ByVal Wb As Workbook)
    RegisterHelp
End Sub

' A row holds a function's name, its help, and the help for each argument.
Private Sub RegisterHelp()
    Dim helpSheet As Worksheet, helpRow As Long, known As Long, macroName As String, summary As String
    Dim argumentHelp() As String
    On Error GoTo NotYet
    Set helpSheet = ThisWorkbook.Worksheets(1)
    helpRow = FIRST_HELP_ROW
    Do Until IsEmpty(helpSheet.Cells(helpRow, 1).Value2)
        macroName = "'" & Replace(ThisWorkbook.Name, "'", "''") & "'!" & helpSheet.Cells(helpRow, 1).Value2
        summary = helpSheet.Cells(helpRow, 2).Value2
        known = 0
        Erase argumentHelp
        Do Until IsEmpty(helpSheet.Cells(helpRow, 3 + known).Value2)
            ReDim Preserve argumentHelp(0 To known)
            argumentHelp(known) = helpSheet.Cells(helpRow, 3 + known).Value2
            known = known + 1
        Loop
        If known = 0 Then
            Application.MacroOptions Macro:=macroName, Description:=summary, Category:="pokersheet"
        Else
            Application.MacroOptions Macro:=macroName, Description:=summary, Category:="pokersheet", _
                ArgumentDescriptions:=argumentHelp
        End If
        helpRow = helpRow + 1
    Loop
    Set host = Nothing
NotYet:
    ThisWorkbook.Saved = True
End Sub
