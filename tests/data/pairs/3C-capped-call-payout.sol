// Payouts add no gas to the stipend and fail for contract sellers; the fix falls back to wrapped ether.
pragma solidity 0.8.39;

interface IWETH {
    function deposit() external payable;
    function transfer(address to, uint256 v) external returns (bool);
}

contract SellerPayouts {
    IWETH public immutable weth;
    mapping(address => uint256) public proceeds;
    constructor(IWETH w) { weth = w; }

    function pay(address seller) external payable {
        require(seller != address(0), "zero");
        proceeds[seller] += msg.value;
    }

    function cashOut() external {
        uint256 v = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: v, gas: 0}("");
        if (!ok) { //+
            weth.deposit{value: v}(); //+
            ok = weth.transfer(msg.sender, v); //+
        } //+
        require(ok, "payout");
    }
}
