// The invoice is marked paid by a helper only after the token transfer; the fix marks it first.
pragma solidity 0.8.39;

interface IERC20 {
    function transferFrom(address, address, uint256) external returns (bool);
}

contract Invoices {
    struct Invoice { address supplier; uint256 amount; bool paid; }
    Invoice[] public invoices;
    IERC20 public immutable cash;
    event Paid(uint256 indexed id);

    constructor(IERC20 c) {
        cash = c;
    }

    function raise(uint256 amount) external {
        invoices.push(Invoice(msg.sender, amount, false));
    }

    function pay(uint256 id) external {
        Invoice storage inv = invoices[id];
        require(!inv.paid, "paid");
        _close(inv); //+
        require(cash.transferFrom(msg.sender, inv.supplier, inv.amount), "transfer failed");
        _close(inv); //-
        emit Paid(id);
    }

    function _close(Invoice storage inv) private {
        inv.paid = true;
    }
}
