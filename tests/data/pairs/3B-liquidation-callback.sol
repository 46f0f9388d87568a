// A borrower's reverting callback blocks liquidation; the fix makes the notice best effort.
pragma solidity 0.8.39;

interface IBorrower { function onSeized(uint256 id) external; }

contract LoanBook {
    struct Loan { address borrower; uint256 due; bool seized; }
    Loan[] public loans;
    event NoticeFailed(uint256 indexed id); //+
    function open() external {
        loans.push(Loan(msg.sender, block.timestamp + 30 days, false));
    }

    function liquidate(uint256 id) external {
        Loan storage l = loans[id];
        require(!l.seized && block.timestamp > l.due, "healthy");
        l.seized = true;
        _notify(l.borrower, id);
    }

    function _notify(address who, uint256 id) private {
        if (who.code.length == 0) return;
        IBorrower(who).onSeized(id); //-
        try IBorrower(who).onSeized{gas: 80000}(id) {} catch { emit NoticeFailed(id); } //+
    }
}
