// The first send's flag is overwritten before it is checked; the fix combines both flags.
pragma solidity 0.5.17;

contract Brokered {
    address payable public broker = msg.sender;

    function _disburse(address payable seller, uint256 total) internal {
        uint256 fee = total / 50;
        bool ok = seller.send(total - fee);
        ok = broker.send(fee); //-
        ok = broker.send(fee) && ok; //+
        require(ok, "disbursement failed");
    }
}

contract CarEscrow is Brokered {
    struct Deal { address payable seller; uint256 price; }
    mapping(address => Deal) public deals;

    function fund(address payable seller) external payable {
        require(deals[msg.sender].price == 0 && seller != address(0), "bad deal");
        deals[msg.sender] = Deal(seller, msg.value);
    }

    function accept() external {
        Deal memory d = deals[msg.sender];
        delete deals[msg.sender];
        _disburse(d.seller, d.price);
    }
}
