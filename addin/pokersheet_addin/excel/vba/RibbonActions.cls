' What the buttons do. File names go to Python as values: no command line or code is made from them here.
Option Explicit

Private Const PRODUCT As String = "pokersheet"
Private Const FOLDER_PICKER As Long = 4

Private python As PythonBridge
Private busy As Boolean

Public Sub Perform(ByVal action As String, ByVal bridge As PythonBridge)
    If busy Then Exit Sub
    busy = True
    Set python = bridge
    On Error GoTo Failed
    Select Case action
        Case "report-files"
            ReportOnFiles
        Case "report-folder"
            ReportOnFolder
        Case "why"
            ExplainActiveCell
        Case "restart"
            python.StopPython
            If Not ActiveWorkbook Is Nothing Then Application.CalculateFull
        Case Else
            OpenCalculator action
    End Select
Finished:
    busy = False
    On Error Resume Next
    Application.StatusBar = False
    Exit Sub
Failed:
    MsgBox Err.Description, vbExclamation, PRODUCT
    Resume Finished
End Sub

' A cancelled dialog gives False, whose text depends on the language; so its type is what is tested.
Private Sub ReportOnFiles()
    Dim chosen As Variant
    chosen = Application.GetOpenFilename(Title:="Choose hand histories or session files", MultiSelect:=True)
    If IsArray(chosen) Then WriteReport chosen
End Sub

Private Sub ReportOnFolder()
    Dim picker As Object
    Set picker = Application.FileDialog(FOLDER_PICKER)
    picker.Title = "Choose a folder of hand histories or session files"
    If picker.Show <> 0 Then WriteReport Array(picker.SelectedItems.Item(1))
End Sub

Private Sub WriteReport(ByVal sources As Variant)
    Dim target As Variant, reply As Variant
    target = Application.GetSaveAsFilename("report.xlsx", "Excel workbook (*.xlsx),*.xlsx", 1, "Save the report as")
    If VarType(target) <> vbString Then Exit Sub
    reply = python.Ask("start_report", Array(sources, target, False))
    If reply(0) = "exists" Then
        If MsgBox(reply(1), vbYesNo + vbQuestion + vbDefaultButton2, PRODUCT) <> vbYes Then Exit Sub
        reply = python.Ask("start_report", Array(sources, target, True))
    End If
    reply = WaitedFor(reply, "Writing the report...")
    If reply(0) = "done" Then Workbooks.Open reply(2)
    If reply(1) <> "" Then MsgBox reply(1), vbExclamation, PRODUCT
End Sub

' Opened as a template, so that what the user gets is a new workbook of their own.
Private Sub OpenCalculator(ByVal calculator As String)
    Dim reply As Variant
    reply = WaitedFor(python.Ask("start_calculator", Array(calculator)), "Opening the workbook...")
    If reply(0) = "done" Then
        Workbooks.Add reply(2)
        If calculator = "self-check.xlsx" Then Application.CalculateFull
    Else
        MsgBox reply(1), vbExclamation, PRODUCT
    End If
End Sub

' A reply is the state of the job, a message and the file that it writes.
Private Function WaitedFor(ByVal reply As Variant, ByVal activity As String) As Variant
    Application.StatusBar = activity
    Do While reply(0) = "running"
        DoEvents
        reply = python.Ask("progress", Array(reply(2)))
    Loop
    WaitedFor = reply
End Function

Private Sub ExplainActiveCell()
    Dim cell As Object, isFaulty As Boolean
    On Error Resume Next
    Set cell = ActiveCell
    isFaulty = IsError(cell.Value2)
    If cell.HasArray Then Set cell = cell.CurrentArray
    ' Excel 2019 and older do not spill, and know no SpillParent.
    If cell.HasSpill Then Set cell = cell.SpillParent
    On Error GoTo 0
    If Not isFaulty Then
        MsgBox "Select a cell that shows an error, then press this button again.", vbInformation, PRODUCT
        Exit Sub
    End If
    python.Reason = ""
    cell.Calculate
    If python.Reason = "" Then
        MsgBox "No PK_ function in this cell refused. Look at the cells that it uses.", vbInformation, PRODUCT
    Else
        MsgBox python.Reason, vbInformation, PRODUCT
    End If
End Sub
