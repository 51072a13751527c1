' The game sheet's two events. The module Game deals with them.
Option Explicit

Private Sub Worksheet_SelectionChange(ByVal Target As Range)
    CellSelected Target
End Sub

Private Sub Worksheet_BeforeRightClick(ByVal Target As Range, Cancel As Boolean)
    Cancel = True ' No context menu.
    CellRightClicked Target
End Sub
